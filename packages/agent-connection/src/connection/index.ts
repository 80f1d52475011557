export type {
  ApprovalPolicy,
  DaemonFrame,
  EventCursor,
  ExtensionUiResponse,
  HelloFrame,
  ImageContent,
  Message,
  ResponseFrame,
  SessionEvent,
  SessionState,
} from "@holdfast/protocol";
export { DaemonAgentConnection } from "./connection.js";
export { DaemonAgentConnectionError, type DaemonAgentConnectionErrorCode } from "./errors.js";
export type * from "./types.js";
