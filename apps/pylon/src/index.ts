export {
  type AgentListing,
  type ConsoleOptions,
  type NewSession,
  type PylonConsole,
  type SessionDefaults,
  startConsole,
} from "./console/start.js";
export { PylonError } from "./session/errors.js";
export type { FallbackReason, Mode } from "./session/mode.js";
export { type AttachOptions, attachSession, type OpenOptions, openSession } from "./session/open.js";
export type * from "./session/types.js";
