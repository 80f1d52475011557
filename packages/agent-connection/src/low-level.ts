/** The subpath `/low-level`: one socket, one attachment on it, their frames, and the far end of a bridge. */
export {
  type AnyCommand,
  type CommandOf,
  DaemonClient,
  DaemonClientError,
  type DaemonClientErrorCode,
  type DaemonClientOptions,
  DaemonCommandError,
  type DaemonConnector,
  DaemonInboundFrameTooLargeError,
  type DaemonTransport,
  type DaemonTransportHandlers,
  errorFromResponse,
  type FailedResponse,
  HoldfastError,
  type HoldfastErrorCode,
  type HoldfastErrorOptions,
  type PreparedCommand,
  type ResultOf,
} from "@holdfast/daemon-client";
export type {
  AuthMethodSummary,
  ContentBlock,
  DaemonClosingFrame,
  DaemonErrorCode,
  ErrorInfo,
  EventMeta,
  ExtensionUiRequestFrame,
  MessageContent,
  PromptLifecycleFrame,
  ProtocolInfo,
  SessionClosedFrame,
  SessionCloseReason,
  SessionDetachedFrame,
  SessionEventFrame,
  SessionReplacedFrame,
  SessionResyncedFrame,
  SessionSnapshot,
  SessionSummary,
  SnapshotFrame,
  SnapshotPurpose,
} from "@holdfast/protocol";
export { PRIME_AGENT_SDK_FEATURES, type PrimeAgentSdkFeature } from "@holdfast/sdk-features";
export { ensureDaemon } from "./api/ensure-daemon.js";
export { ConnectError, type ConnectErrorCode } from "./api/errors.js";
export type { DaemonOptions, DaemonProgram } from "./api/target.js";
export { type ServeBridgeOptions, serveBridge } from "./bridge/index.js";
export * from "./connection/index.js";
