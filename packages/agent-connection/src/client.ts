/** The subpath `/client`: `connect`, with all that its calls take, give and throw. */
export {
  DaemonClientError,
  type DaemonClientErrorCode,
  DaemonCommandError,
  DaemonInboundFrameTooLargeError,
  HoldfastError,
  type HoldfastErrorCode,
  type HoldfastErrorOptions,
} from "@holdfast/daemon-client";
export type {
  AuthMethodSummary,
  DaemonErrorCode,
  ErrorInfo,
  ImageContent,
  PermissionOption,
  ToolCallUpdate,
} from "@holdfast/protocol";
export { PRIME_AGENT_SDK_FEATURES, type PrimeAgentSdkFeature } from "@holdfast/sdk-features";
export * from "./api/index.js";
export type { BridgeOptions } from "./bridge/types.js";
export { DaemonAgentConnectionError, type DaemonAgentConnectionErrorCode } from "./connection/errors.js";
