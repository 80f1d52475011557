export {
  type AgentCommand,
  type AgentInfo,
  type AgentStartupParams,
  type AgentTurn,
  type ApprovalPolicy,
  type BackgroundTask,
  type ChangedFile,
  type ChangeSummary,
  type Checkpoint,
  type ContentBlock,
  type DecidingRule,
  type DiffSummary,
  type ElicitationSchema,
  type Episode,
  type EventCursor,
  type ExceededLimit,
  type ExternalOrigin,
  type Failure,
  type FormContent,
  type GitState,
  type Handover,
  type LatestKind,
  LIFECYCLE_CONTRACT,
  type LogEvent,
  type LogRecord,
  type McpServer,
  type McpSummary,
  type NotifyCommand,
  type OfferedOption,
  type PermissionAnswer,
  type PermissionRequest,
  type PermissionRules,
  type PolicyNotice,
  type ProviderEvent,
  type RestoreEvidence,
  resolveHome,
  type SessionSettings,
  type SessionStateName,
  type SessionStatus,
  type SessionUpdate,
  type SessionUsage,
  type SetupOutcome,
  type SteerOutcome,
  type SteerResult,
  type StopReason,
  type TurnChanges,
  type TurnLimits,
  type TurnOutcome,
  type UnknownChanges,
  type WorktreeEvent,
  type WorktreeOptions,
  type WorktreeStatus,
} from "@holdfast/protocol";
export type {
  AttachmentItem,
  Ending,
  EventItem,
  FormChoice,
  FormField,
  FormValue,
  ItemBase,
  NoticeItem,
  OutcomeItem,
  PlanItem,
  PromptItem,
  Question,
  QuestionItem,
  StateItem,
  SteerItem,
  TextItem,
  Tool,
  ToolDiff,
  ToolItem,
  TranscriptCursor,
  TranscriptItem,
  TranscriptOptions,
  TurnSummary,
} from "@holdfast/transcript";
export type { Capability } from "./capability.js";
export * from "./client.js";
export { AgentConfigError, type AgentConfigErrorCode } from "./config-error.js";
export type { Diff } from "./diff.js";
export { CapabilityError, ConnectError, type ConnectErrorCode, TurnError, type TurnErrorCode } from "./errors.js";
export type { LaunchOptions } from "./launch-options.js";
export type { AttachOptions, NamedAgentOptions, OpenOptions } from "./open.js";
export type { PastTurn } from "./past-turn.js";
export type { ReadLogOptions } from "./read-log.js";
export type { Session } from "./session.js";
export type { SteerOptions } from "./steer.js";
export type { DaemonOptions, DaemonProgram } from "./target.js";
export type { LogEntry, Turn, TurnAdmission, TurnOptions, TurnResult, TurnUsage } from "./turn-types.js";
export type { WatchOptions } from "./watch.js";
