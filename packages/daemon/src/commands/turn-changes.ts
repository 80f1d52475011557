import type { TurnChangeCommands } from "@holdfast/protocol";
import { diffOf, readPatch } from "../changes/diffs.js";
import type { Handlers } from "./handler.js";

export const turnChangeHandlers: Handlers<keyof TurnChangeCommands> = {
  get_diff: {
    answer: ({ host, client, command }) =>
      diffOf(host.registry.get(command.activeSessionId), command.turn, client.closed),
  },
  read_patch: {
    answer: ({ host, client, command }) => readPatch(host.registry.get(command.activeSessionId), client, command),
  },
};
