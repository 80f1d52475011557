export type {
  ApprovalPolicy,
  Attribution,
  CancelResult,
  CleanupStatus,
  DaemonFrame,
  EventCursor,
  ExtensionUiResponse,
  HelloFrame,
  ImageContent,
  Message,
  PermissionRules,
  PromptLifecycle,
  PromptLifecycles,
  PromptPhase,
  ResponseFrame,
  SessionEvent,
  SessionState,
  SubmitResult,
  TurnLimits,
} from "@holdfast/protocol";
export { DaemonAgentConnection } from "./connection.js";
export { DaemonAgentConnectionError, type DaemonAgentConnectionErrorCode } from "./errors.js";
export type * from "./types.js";
