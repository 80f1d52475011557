export {
  type AgentCommand,
  type ApprovalPolicy,
  type DaemonStatus,
  type Failure,
  type PermissionAnswer,
  type PermissionRequest,
  type RestoreEvidence,
  resolveHome,
  type SessionStateName,
  type SessionStatus,
} from "@holdfast/protocol";
export { type ConnectOptions, connect, type HoldfastClient, type SessionRef } from "./client.js";
export { ensureDaemon } from "./ensure-daemon.js";
export { CapabilityError, ConnectError, type ConnectErrorCode } from "./errors.js";
export type { DaemonOptions, DaemonProgram } from "./target.js";
