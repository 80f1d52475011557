import type { WorktreeCommands } from "@holdfast/protocol";
import { Refusal } from "../refusal.js";
import type { Handlers } from "./handler.js";

function refuse(): never {
  throw new Refusal("unknown_command");
}

export const worktreeHandlers: Handlers<keyof WorktreeCommands> = {
  open_worktree_session: { admit: refuse, answer: refuse },
  merge_worktree: { admit: refuse, answer: refuse },
  discard_worktree: { admit: refuse, answer: refuse },
};
