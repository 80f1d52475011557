import type { Session } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { sessionArgument } from "../output/text.js";

/** Where a session that asked for a worktree works, or why one that did not might want to. */
export function worktreeNote({ options }: Context, { worktree, busyPeer }: Session): string | undefined {
  if (options.worktree && worktree) return `The session works in ${worktree.path}, on the branch ${worktree.branch}.`;
  if (busyPeer === undefined) return undefined;
  return `The session ${busyPeer} is working in the same tree, so their edits can mix. --worktree gives a new session its own.`;
}

export function noteWorktree(context: Context, session: Session): Session {
  const note = worktreeNote(context, session);
  if (note) context.output.quote(note);
  return session;
}

/** A session of `exec` has no name, and its worktree outlasts it. */
export function noteOwnedWorktree({ output }: Context, { worktree, activeSessionId }: Session): void {
  if (!worktree) return;
  const name = sessionArgument(activeSessionId);
  output.note(`Afterwards, keep its work with: holdfast merge ${name}\nOr remove it with: holdfast discard ${name}`);
}
