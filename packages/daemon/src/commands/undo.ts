import type { UndoCommands } from "@holdfast/protocol";
import { Refusal } from "../refusal.js";
import { type Handlers, mutation } from "./handler.js";

function refuse(): never {
  throw new Refusal("unknown_command");
}

export const undoHandlers: Handlers<keyof UndoCommands> = { undo_turn: mutation(refuse, refuse) };
