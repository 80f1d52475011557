import type { PermissionAnswer } from "@holdfast/agent-connection";
import { CancellationScope, uuid4 } from "@temporalio/workflow";
import type { Changes, PatchPage, SessionHandle, TurnResult } from "../contract.js";
import { checkOptions, checkText, refuse } from "./checks.js";
import { Host } from "./host.js";
import { type PromptOptions, runPrompt } from "./prompt.js";

/** A session on one host. Each call goes to that host alone, and fails with a `SessionFailure`. */
export interface HostedSession {
  /** For {@link attachSession}, after a continue-as-new or in another workflow. */
  readonly handle: SessionHandle;
  /** Sends a prompt once, and waits for its turn's end. Cancelling the scope that it runs in cancels the turn. */
  prompt(text: string, options?: PromptOptions): Promise<TurnResult>;
  /** Adds a message to the running turn. The same `id` and text send nothing again. */
  steer(text: string, options?: { id?: string }): Promise<{ status: "injected" | "new_turn" }>;
  /** Answers a question. The first answer wins, so it gives what was decided, whoever answered. */
  answer(questionId: string, answer: PermissionAnswer): Promise<"allowed" | "denied" | "cancelled">;
  /** The files that the session changed, or one of its turns, counted from 1. */
  changes(options?: { turn?: number }): Promise<Changes>;
  /** The first page of their patch, or the one at `cursor`. */
  patch(options?: { turn?: number; cursor?: string }): Promise<PatchPage>;
  /** Ends the session, also in a cancelled workflow. `discard` removes its worktree and branch, merged or not. */
  close(options?: { discard?: boolean }): Promise<void>;
}

/** The session that `handle` names. It calls nothing. */
export function attachSession(handle: SessionHandle): HostedSession {
  if (![handle?.host, handle?.activeSessionId, handle?.sessionId].every((part) => typeof part === "string")) {
    refuse("This is not a session's handle. Pass the whole `handle` of a session that openSession gave.");
  }
  const host = new Host(handle);
  const route = { activeSessionId: handle.activeSessionId, sessionId: handle.sessionId };
  return {
    handle,
    prompt: (text, options = {}) => runPrompt(host, route, text, options),
    async steer(text, options = {}) {
      checkText(text);
      checkOptions(options, ["id"]);
      return host[options.id === undefined ? "send" : "call"]("holdfastSteer", route, options.id ?? uuid4(), text);
    },
    answer: (questionId, answer) => host.call("holdfastAnswer", route, questionId, answer),
    async changes(options = {}) {
      checkOptions(options, ["turn"]);
      return host.call("holdfastChanges", route, options);
    },
    async patch(options = {}) {
      checkOptions(options, ["turn", "cursor"]);
      return host.call("holdfastPatch", route, options);
    },
    async close(options = {}) {
      checkOptions(options, ["discard"]);
      await CancellationScope.nonCancellable(() => host.call("holdfastClose", route, options));
    },
  };
}
