import type { TurnChangeCommands } from "@holdfast/protocol";
import { Refusal } from "../refusal.js";
import type { Handlers } from "./handler.js";

export const turnChangeHandlers: Handlers<keyof TurnChangeCommands> = {
  get_diff: { answer: () => ({ status: "unknown", cause: "not_recorded", detail: "No turn has been recorded." }) },
  read_patch: {
    answer() {
      throw new Refusal("invalid_command", { field: "patchId" });
    },
  },
};
