export {
  type AgentCommand,
  type ApprovalPolicy,
  type Checkpoint,
  type ContentBlock,
  type DaemonProblem,
  type DaemonStatus,
  type Episode,
  type EventCursor,
  type ExternalOrigin,
  type Failure,
  type GitState,
  type Handover,
  LIFECYCLE_CONTRACT,
  type LogEvent,
  type LogRecord,
  type PermissionAnswer,
  type PermissionRequest,
  type ProviderEvent,
  type ProviderReceipt,
  type RestoreEvidence,
  resolveHome,
  type SessionStateName,
  type SessionStatus,
  type SessionUpdate,
  type StopReason,
  type TurnOutcome,
} from "@holdfast/protocol";
export { type ConnectOptions, connect, type HoldfastClient, type SessionRef } from "./client.js";
export { ensureDaemon } from "./ensure-daemon.js";
export { CapabilityError, ConnectError, type ConnectErrorCode, TurnError, type TurnErrorCode } from "./errors.js";
export type { AttachOptions, OpenOptions } from "./open.js";
export type { ReadLogOptions } from "./read-log.js";
export type { Session } from "./session.js";
export type { DaemonOptions, DaemonProgram } from "./target.js";
export type { LogEntry, Turn, TurnAdmission, TurnOptions, TurnResult } from "./turn-types.js";
