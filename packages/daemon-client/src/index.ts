export { DaemonClient, type DaemonClientOptions, linkOf } from "./client.js";
export {
  type AnyCommand,
  type CommandOf,
  type Envelope,
  errorFromResponse,
  type FailedResponse,
  type PreparedCommand,
  type ResultOf,
} from "./commands.js";
export {
  DaemonClientError,
  type DaemonClientErrorCode,
  DaemonCommandError,
  DaemonInboundFrameTooLargeError,
  HoldfastError,
  type HoldfastErrorCode,
  type HoldfastErrorOptions,
  withDelivery,
} from "./errors.js";
export { type Greeting, isCapabilityList } from "./hello.js";
export { type DaemonLink, type LinkObserver, type Reply, randomId, type TransportEnd } from "./link.js";
export { Listeners } from "./listeners.js";
export { startTimer } from "./timers.js";
export type { DaemonConnector, DaemonTransport, DaemonTransportHandlers } from "./transport.js";
