import type {
  AgentCommand,
  AgentStartupParams,
  ApprovalPolicy,
  AuthMethodSummary,
  DiscardResult,
  ExceededLimit,
  ExternalOrigin,
  Failure,
  McpSummary,
  NotifyCommand,
  PermissionRequest,
  PermissionRules,
  PolicyNotice,
  RestoreEvidence,
  SessionSettings,
  SessionUsage,
  TurnLimits,
  TurnOutcome,
  WorktreeStatus,
} from "@holdfast/protocol";

/** A state in which a session has no agent, and from which it can get one. */
export type RestingState = "new" | "parked" | "lost" | "blocked";

/** A session's stored state. `live` is shown as `idle` or `busy`. */
export type Phase =
  | { state: RestingState }
  /** `from` is where a failure that is certain to have created nothing goes back to. */
  | { state: "starting"; goal: "create" | "restore"; from: RestingState }
  | { state: "live" }
  | { state: "external" }
  | { state: "closed"; reason: "killed" | "completed" };

/** A session's settings and state. */
export interface SessionRecord {
  /** The wire's `activeSessionId`. */
  id: string;
  name: string | null;
  cwd: string;
  agent: AgentCommand | null;
  approve: ApprovalPolicy;
  /** A client gave `approve`, so an `ask` is not merely the default. 0.2.0 does not record it. */
  isApproveChosen?: boolean;
  rules?: PermissionRules;
  /** What 0.2.0, which knows no rules, reads in place of `approve`. It is set while there are rules. */
  standIn?: ApprovalPolicy;
  policyNotice?: PolicyNotice & { isLogged?: boolean };
  startTimeoutMs: number | null;
  /** The envelope client id that owns it. */
  owner: string | null;
  createdAt: string;
  /** `id` is the wire's `sessionId`. `prompted` turns true with the first delivery. */
  conversation: { id: string; generation: string; prompted: boolean };
  phase: Phase;
  failure: Failure | null;
  restore: RestoreEvidence | null;
  lastOutputAt: string | null;
  skippedLines: { count: number; sample: string[] };
  /** Of the last agent that ended. */
  stderrTail: string;
  leftovers?: Leftovers;
  worktree?: WorktreeRecord;
  /** What its episode has gathered. It is absent until there is something. */
  episode?: { closedAt?: string; checkpoints?: number; handovers?: number };
  external?: ExternalOrigin;
  settings?: SessionSettings & {
    /** The option `mode` stands for ACP's modes and is no config option. */
    hasPlainModes?: boolean;
    /** The same, for `model` and `session/set_model`. */
    hasPlainModels?: boolean;
    /** For each wanted value that no agent has taken yet, the one that it replaced, or "". */
    fallbacks?: Record<string, string>;
    /** The last unlisted model that the agent took, and what it took it for. */
    modelAlias?: { name: string; value: string };
  };
  /** The wanted mode is not the user's choice, as long as it has this value. */
  unchosenMode?: { value: string; by: "agent" | "holdfast" };
  usage?: SessionUsage;
  mcp?: McpSummary;
  startup?: AgentStartupParams;
  /** How the last restore was tried. */
  lastRestoreBy?: AgentProfile["restoreBy"];
  parkAfterMs?: number;
  /** Its turns are recorded unless this is `false`. */
  snapshots?: boolean;
  /** Only that home runs it. */
  notify?: (NotifyCommand & { homeId: string }) | null;
  /** The agent's title for it. */
  title?: string;
  /** The start of its first prompt that had text. 0.2.0 records none. */
  firstPrompt?: string;
  /** The id of the session that it was handed over to. */
  successor?: string;
}

/** The capabilities that an agent reported at `initialize`. */
export interface AgentProfile {
  restoreBy: "resume" | "load" | null;
  takesImages: boolean;
  /** The other types of content that it offers to take. */
  takes?: string[];
  authMethods: AuthMethodSummary[];
  /** Its `agentInfo`. 0.2.0 stored neither this nor `offers`. */
  info?: { name: string; title?: string; version?: string };
  /** Its `agentCapabilities` and `_meta` as they came, unless they were very large. */
  offers?: { capabilities: Record<string, unknown>; meta: Record<string, unknown> };
}

/** The agent's own session that a session is bound to. */
export interface Binding {
  agentSessionId: string;
  profile: AgentProfile;
}

/** Says that a request to create or restore the agent's session may have been sent, and has no certain result. */
export interface Guard {
  kind: "creating" | "restoring";
  incarnation: string;
  /** The guard of an earlier try, which still stands if this request turns out never to have been sent. */
  before?: Pick<Guard, "kind" | "incarnation">;
}

/** Distinguishes a process from a later one with the same pid. */
export interface ProcessRecord {
  pid: number;
  startTime: string;
  bootId: string;
}

/** The intent to end the descendants of a session's agents. No new agent starts while it stands. */
export interface Leftovers {
  /** Only this home acts on it. */
  homeId: string;
  /** The incarnation that ends first. */
  incarnation: string | null;
  /** Whether `proved` has the descendants that were found while that incarnation's agent still ran. */
  isListed: boolean;
  proved: ProcessRecord[];
}

/** An update that arrived while the guard was set. It is logged once the session is bound. */
export interface HeldUpdate {
  agentSessionId: string;
  kind: string;
  json: string;
}

/** How far an incarnation has come. `request` is the number of the line that awaits its response. */
export type Step =
  | { name: "spawning" }
  /** With `profile`, the request is `authenticate`. 0.2.0 takes its answer for a bad `initialize`, and ends the start. */
  | { name: "initializing"; request: number; profile?: AgentProfile }
  | { name: "binding"; request: number; profile: AgentProfile; held: HeldUpdate[]; replayed: boolean }
  /** A load has answered, and its replay may still be arriving. */
  | { name: "settling"; profile: AgentProfile; held: HeldUpdate[]; replayed: boolean }
  | { name: "serving" }
  | { name: "stopping" }
  /** The agent or holder has ended, and the rest of their processes are not yet seen to be gone. */
  | { name: "exited" };

/** One holder and the one agent process that it starts. */
export interface Incarnation {
  id: string;
  /** The home that its processes serve, which tells a copy from its original. 0.2.0 records none. */
  homeId?: string;
  step: Step;
  holder: ProcessRecord | null;
  agent: ProcessRecord | null;
  /** By a known agent's name, the auth method whose key this agent's environment has. It holds no key. */
  keyMethods?: Record<string, string>;
  /** It was started with the variables that make it ask, or they could not be added to the user's own. */
  askingLaunch?: "set" | "failed";
  /** It was sent `authenticate`, or all its turns failed for want of a login, or one did not. */
  login?: "sent" | "needed" | "worked";
  /** It began a new conversation and has not yet reported a cost, so the session's last one is not its own. */
  costBeginsAnew?: boolean;
  /** The number of the holder's last committed record. */
  inbox: number;
  /** The number of the last line committed for the agent. */
  outbox: number;
  /** While it stops, only the lines numbered above `after` are sent, and the signal waits for the `awaited` responses. */
  windDown?: { after: number; awaited: number[] };
  /** The keys of the wanted settings that this agent is still to take. No prompt goes before them. */
  unapplied?: string[];
  /** The setting that awaits its response. */
  setting?: { request: number; key: string; value: string; isOverride?: boolean };
  /** By an option's id: a value that Holdfast set for a turn, which nobody wants kept, and the one that it replaced. */
  overrides?: Record<string, { value: string; before: string }>;
  /** The options that were sent as overrides for the next prompt. Each is tried once. */
  triedOverrides?: { promptId: string; ids: string[] };
  /** The first unapplied one failed, and is tried again only for a prompt. */
  isSettingRejected?: boolean;
  /** The steering messages that await their responses. */
  steers?: { id: string; request: number }[];
  /** A turn has had the warning that this agent leaves MCP servers out. */
  hasWarnedOfMcp?: boolean;
  work?: Work;
}

/** What an agent does beside the turns of its prompts. */
export interface Work {
  /** How many lines had gone to and from the agent when this was last true. 0.2.0 moves them on, and not this. */
  atLine?: number;
  tasks: TaskRecord[];
  agentTurn?: AgentTurnRecord;
  /** `null` until this agent's first prompt. It is absent if 0.2.0 started the agent. */
  baseline?: ProcessBaseline | null;
  /** The ids of the running prompt's tools whose requests were denied or cancelled. */
  refusedTools?: string[];
  /** When the last prompt's turn ended, if it was cut short. */
  promptCancelledAt?: string;
}

/** A task that the agent announced, or a tool that its turn left open. */
export interface TaskRecord {
  kind: "announced" | "tool";
  id: string;
  title: string;
  since: string;
  /** The tool that began an announced task. */
  toolCallId?: string;
  /** The agent never said that the tool had started. */
  isPending?: boolean;
}

/** A turn that the agent began by itself. */
export interface AgentTurnRecord {
  startedAt: string;
  tools: { id: string; title: string }[];
  /** Counts its signs of life, each of which begins the quiet time anew. */
  activity: number;
  /** The agent has said that it works, and will say when it stops. */
  isSignalled?: boolean;
  /** It has used a tool, and its agent says when a turn ends. */
  awaitsEnd?: boolean;
  cancelledAt?: string;
}

/** The moment of an agent's first prompt. No turn started a process that is older. */
export interface ProcessBaseline {
  atMs: number;
  /** The last pid that Linux had given out. */
  lastPid?: number;
  /** A short hash of each MCP server's command line, as agents may start them later. */
  servers: string[];
}

/** The turn of a delivered prompt. */
export interface Turn {
  request: number;
  cancelRequestedAt: string | null;
  denials: number;
  silentSinceDenial: boolean;
  /** The ids of the tools that it has asked about and not yet ended. */
  askedTools?: string[];
  unasked?: number;
  /** The agent has signalled that the turn failed, whatever its stop reason will be. It may be empty until the cause follows. */
  reportedError?: string;
  budget?: Budget;
}

/** What a turn with limits has used. */
export interface Budget {
  startedAt: string;
  /** 0.2.0 ran a part of the turn, which this does not count. */
  isLate?: boolean;
  toolCalls: number;
  /** The ids of the tools that are counted and have not ended. */
  openTools: string[];
  cost?: TurnCost;
  exceeded?: ExceededLimit;
}

/** The cost of a turn with a cost limit. */
export interface TurnCost {
  spent: number;
  /** The agent's latest cumulative report. */
  total?: SessionUsage["cost"];
  /** The conversation was restored, and its cost so far has never been reported. */
  hasUnknownStart?: boolean;
  /** Whether the agent has worked on since it first reported a cost. */
  reported?: "last" | "mid_turn";
  /** A currency that it reported in, and that is not the limit's. */
  otherCurrency?: string;
}

/** A prompt, without its content. It is kept as long as its session, so that its id can never run again. */
export interface PromptRecord {
  /** The caller's id if `correlated`, else one that the daemon generated. */
  id: string;
  correlated: boolean;
  conversationId: string;
  contentHash: string;
  /** The start of its text, while it waits. 0.2.0 records none. */
  excerpt?: string;
  hasImages: boolean;
  /** The options that its turn runs under. They become the session's when it is next. */
  settings?: Record<string, string>;
  /** Its other types of content that not every agent takes, and the mark of settings that are still to come. */
  needs?: string[];
  /** Its embedded files are all text, which any agent takes as text blocks. */
  hasOnlyTextFiles?: boolean;
  approve: ApprovalPolicy | null;
  rules?: PermissionRules;
  limits?: TurnLimits;
  /** What 0.2.0 reads in place of `approve`. */
  standIn?: ApprovalPolicy;
  /** The place in the log just before its first event. */
  origin: { generation: string; sequence: number };
  phase: "owned" | "queued" | "delivered" | "completed" | "failed" | "cancelled";
  revision: number;
  turn: Turn | null;
  outcome: TurnOutcome | null;
}

/** A permission request that waits for its answer. */
export interface PermissionRecord {
  request: PermissionRequest;
  /** The agent's own id, which it may use again. */
  rpcId: string | number;
  /** The prompt in whose turn it was asked, which it may outlive. 0.2.0 records none. */
  promptId?: string;
}

/** All the state that decisions about one session need. */
export interface StoredSession {
  record: SessionRecord;
  binding: Binding | null;
  guard: Guard | null;
  incarnation: Incarnation | null;
  /** The prompts that have not ended, oldest first. */
  prompts: readonly PromptRecord[];
  permissions: readonly PermissionRecord[];
}

/** One event of a session's log. */
export interface LogRow {
  /** The last of the `count` sequence numbers that it takes. */
  sequence: number;
  count: number;
  generation: string;
  correlationId: string | null;
  at: string;
  type: string;
  /** The event's JSON, which is sent on without being parsed. */
  json: string;
}

/** One line for an agent. */
export interface OutboxLine {
  number: number;
  line: string;
}

/** The first result of a mutating command. */
export interface JournalEntry {
  /** Tells a resend from another command under the same ids. */
  fingerprint: string;
  /** The session that the command was about. 0.2.0 records none. */
  sessionId?: string;
  /** Tells our entries from those of 0.2.0. */
  knowsRules?: boolean;
  result: unknown;
}

/** A session's git worktree. While it is `creating`, it is also the intent to make one. */
export interface WorktreeRecord {
  plan: {
    path: string;
    cwd: string;
    branch: string;
    base: string;
    origin: string;
    originBranch: string | null;
    repository: string;
  };
  originCwd: string;
  /** Only this home makes it and sets it up. */
  homeId: string;
  state: WorktreeStatus["state"];
  copy: readonly string[];
  /** Empty text is none. */
  setup: string;
  /** The command may have begun, so only a client's word runs it again. */
  isSetupStarted?: boolean;
  task?: WorktreeTask;
}

/** The intent to merge or discard a worktree. Its result goes in the log. */
export interface WorktreeTask {
  type: "merge" | "discard";
  /** Only this home acts on it. */
  homeId: string;
  force?: boolean;
  /** The last check has passed, and the removal may have begun. */
  verdict?: DiscardResult;
}

/** What it takes to find, count and sort out a session without loading it. A {@link StoredSession} is one too. */
export interface SessionOutline extends Pick<StoredSession, "guard" | "incarnation"> {
  record: Pick<
    SessionRecord,
    | "id"
    | "name"
    | "cwd"
    | "agent"
    | "owner"
    | "createdAt"
    | "lastOutputAt"
    | "phase"
    | "leftovers"
    | "worktree"
    | "episode"
    | "external"
    | "approve"
    | "rules"
    | "standIn"
    | "policyNotice"
  > & { startup?: Pick<AgentStartupParams, "additionalDirectories"> };
  binding: Pick<Binding, "agentSessionId"> | null;
}
