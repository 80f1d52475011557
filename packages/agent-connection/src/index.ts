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
  type HoldfastErrorOptions,
  type PreparedCommand,
  type ResultOf,
} from "@holdfast/daemon-client";
export { PRIME_AGENT_SDK_FEATURES, type PrimeAgentSdkFeature } from "@holdfast/sdk-features";
export * from "./api/index.js";
export * from "./bridge/index.js";
export * from "./connection/index.js";
