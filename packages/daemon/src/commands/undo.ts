import type { UndoCommands } from "@holdfast/protocol";
import { mintId } from "../sessions/ids.js";
import { type Handlers, mutation } from "./handler.js";

export const undoHandlers: Handlers<keyof UndoCommands> = {
  // The journal outlives a session, so it gets only an id, and the names of files stay with the session.
  undo_turn: mutation<"undo_turn", string>(
    ({ host, command }) => {
      host.registry.get(command.activeSessionId);
      return mintId();
    },
    ({ host, command }, id) => host.undoer.run(id, host.registry.get(command.activeSessionId), command),
  ),
};
