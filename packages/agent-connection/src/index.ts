export {
  type AnyCommand,
  type CommandOf,
  DaemonClient,
  DaemonClientError,
  type DaemonClientErrorCode,
  DaemonCommandError,
  type DaemonConnector,
  type DaemonTransport,
  type DaemonTransportHandlers,
  errorFromResponse,
  type FailedResponse,
  HoldfastError,
  type HoldfastErrorOptions,
  type PreparedCommand,
  type ResultOf,
} from "@holdfast/daemon-client";
export * from "./api/index.js";
export * from "./connection/index.js";
