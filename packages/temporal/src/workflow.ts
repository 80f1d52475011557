/** For Temporal's workflows. It loads nothing but `@temporalio/workflow`. */
export type { Changes, PatchPage, Question, SessionHandle, TurnResult } from "./contract.js";
export { SessionFailure } from "./workflow/failure.js";
export { type OpenSessionOptions, openSession } from "./workflow/open.js";
export type { PromptOptions } from "./workflow/prompt.js";
export { attachSession, type HostedSession } from "./workflow/session.js";
