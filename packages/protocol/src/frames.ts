import type { Attribution, PromptLifecycleFrame } from "./correlated-prompts.js";
import type { ErrorInfo } from "./errors.js";
import type { EventCursor, Message, SessionEvent, SessionSnapshot, SessionState } from "./session.js";

/** The protocol that every hello, command and attach result names. */
export interface ProtocolInfo {
  name: string;
  version: number;
}

/** The protocol that Holdfast speaks. */
export const PROTOCOL: Readonly<ProtocolInfo> = Object.freeze({ name: "prime-agent.daemon", version: 7 });

/** The daemon's first frame. Its capabilities are an offer, and prove nothing. */
export interface HelloFrame {
  type: "daemon_hello";
  socketPath: string;
  protocol: ProtocolInfo;
  clientId: string;
  serverCapabilities: readonly string[];
  schemaId?: string;
  schemaRevision?: number;
  appVersion?: string;
  supervisorGeneration?: string;
  /** With `episodes_v1`: the daemon's {@link LIFECYCLE_CONTRACT}. */
  lifecycleContract?: number;
}

/** The envelope of every command. */
export interface CommandFrame<Body = { type: string }> {
  type: "command";
  id: string;
  protocol: ProtocolInfo;
  /** Stable across reconnects: with `id`, it is what makes a resend safe. */
  clientId: string;
  command: Body & { id: string };
}

/** The answer to one command. A frame that could not be read is answered with no `id`. */
export type ResponseFrame<Data = unknown> =
  | { type: "response"; id?: string; command: string; success: true; data?: Data }
  | { type: "response"; id?: string; command: string; success: false; error: string; errorInfo?: ErrorInfo };

/** Where an event stands in its session. */
export interface EventMeta {
  id: string;
  protocol: ProtocolInfo;
  activeSessionId: string;
  sequence: number;
  cursor: EventCursor;
  emittedAt: string;
}

/** One event of a session. */
export interface SessionEventFrame {
  type: "session_event";
  activeSessionId: string;
  event: SessionEvent;
  /** With `correlated_prompt_lifecycle_v1`. */
  attribution?: Attribution;
  meta?: EventMeta;
}

/** Another conversation now stands behind the route. */
export interface SessionReplacedFrame {
  type: "session_replaced";
  activeSessionId: string;
  state: SessionState;
  messages: Message[];
  /** The messages come as a chunked snapshot, whose purpose is `replacement`. */
  snapshotFollows?: boolean;
  meta?: EventMeta;
}

/** A fresh snapshot in place of events that Prime dropped. A Holdfast daemon drops none. */
export interface SessionResyncedFrame {
  type: "session_resynced";
  activeSessionId: string;
  snapshot: SessionSnapshot;
  meta?: EventMeta;
}

/** Why a snapshot is sent. */
export type SnapshotPurpose = "attach" | "replacement" | "resync";

/** The frames of a chunked snapshot: a begin, any chunks, then an end or a failure. */
export type SnapshotFrame = { activeSessionId: string; snapshotId: string } & (
  | {
      type: "session_snapshot_begin";
      snapshot: Omit<SessionSnapshot, "messages">;
      messageCount: number;
      targetChunkBytes: number;
      purpose?: SnapshotPurpose;
    }
  | { type: "session_snapshot_chunk"; index: number; messages: Message[] }
  | { type: "session_snapshot_end"; chunkCount: number; lastEventSequence: number; lastEventCursor?: EventCursor }
  | { type: "session_snapshot_failed"; error: string; purpose?: SnapshotPurpose }
);

/** This socket gets no more of the session's events. */
export interface SessionDetachedFrame {
  type: "session_detached";
  activeSessionId: string;
}

/** Why a session ended. */
export type SessionCloseReason = "killed" | "shutdown" | "completed" | "replaced" | "update";

/** The session ended. */
export interface SessionClosedFrame {
  type: "session_closed";
  activeSessionId: string;
  reason: SessionCloseReason;
  meta?: EventMeta;
}

/** The daemon is about to close the socket. `shutdown` is final for a client; after `update` it reconnects. */
export interface DaemonClosingFrame {
  type: "daemon_closing";
  reason: "shutdown" | "update";
  /** Set when a failure is the cause. */
  errorInfo?: ErrorInfo;
}

/** A question for the user. Holdfast sends a permission request as a `select` of its options' names. */
export interface ExtensionUiRequestFrame {
  type: "extension_ui_request";
  activeSessionId: string;
  id: string;
  method: string;
  payload: Record<string, unknown>;
  /** With `correlated_prompt_lifecycle_v1`. */
  attribution?: Attribution;
  meta?: EventMeta;
}

/** Every frame from a daemon that Holdfast reads. Clients ignore frames of other types. */
export type DaemonFrame =
  | HelloFrame
  | ResponseFrame
  | SessionEventFrame
  | SessionReplacedFrame
  | SessionResyncedFrame
  | SnapshotFrame
  | SessionDetachedFrame
  | SessionClosedFrame
  | DaemonClosingFrame
  | ExtensionUiRequestFrame
  | PromptLifecycleFrame;
