// What a run leaves for the checker. These are plain JSON shapes, so that the checker imports nothing of the product.

export const VICTIM_KINDS = ["daemon", "holder", "agent", "client"] as const;
export type VictimKind = (typeof VICTIM_KINDS)[number];

/** `atMs` is just before the signal. Holders and agents have their `session`. */
export interface Kill {
  kind: VictimKind;
  pid: number;
  session?: string;
  atMs: number;
}

export interface LogLine {
  cursor: { generation: string; sequence: number };
  at: string;
  correlationId?: string;
  event: {
    type: string;
    updates?: { sessionUpdate: string; content?: unknown }[];
    state?: string;
    open?: boolean;
    request?: { requestId: string };
    requestId?: string;
    steerId?: string;
    failure?: { code: string; detail: string };
    outcome?: { status: string; stopReason?: string; mayHaveBeenDelivered?: boolean };
  };
}

/** One event of the home's feed. */
export interface FeedLine {
  cursor: string;
  type: string;
  session?: { name: string | null };
  logCursor?: LogLine["cursor"];
  promptId?: string;
  requestId?: string;
  state?: string;
  outcome?: { status: string };
}

/** `reply` is all that the agent says if its turn completes. */
export interface Prompt {
  type: "prompt";
  id: string;
  text: string;
  answer: "allow" | "deny";
  reply: string;
}

/** A message for the running turn. The agent says nothing to it. */
export interface Steer {
  type: "steer";
  id: string;
  text: string;
}

export type Request = Prompt | Steer | { type: "park" } | { type: "restart"; fresh: boolean };

/** One line of what a session's clients wrote down. `ask` numbers one sending of a request. */
export type Note =
  /** Written before the request is sent. */
  | { type: "asked"; ask: number; request: Request }
  | { type: "said"; ask: number; text: string }
  | { type: "done"; ask: number }
  /** The daemon's last word on the request. */
  | { type: "failed"; ask: number; code: string; mayHaveBeenDelivered: boolean }
  /** The SDK gave up, so the client connects again. */
  | { type: "gave_up"; code: string }
  | { type: "followed"; line: LogLine };

export type TimedNote = Note & { atMs: number };

/** One line of the scripted agent's own record. */
export interface AgentLine {
  type: string;
  pid: number;
  message?: { method?: string; params?: { sessionId?: string; prompt?: { text?: string }[] } };
}

export interface SessionEvidence {
  name: string;
  notes: TimedNote[];
  agent: AgentLine[];
  /** The whole log, read after the session was closed. */
  log: LogLine[];
}

export interface Evidence {
  sessions: SessionEvidence[];
  kills: Kill[];
  /** All that one follower of the feed saw. */
  feed: FeedLine[];
  /** The command lines of the run's processes that outlived it. */
  leftovers: string[];
}
