import type { AnyCommand, Greeting, HoldfastError, TransportEnd } from "@holdfast/daemon-client";
import type { DaemonFrame, EventCursor, ResponseFrame } from "@holdfast/protocol";
import type { Accepted, AttachRequest } from "./attach-result.js";
import type { Place } from "./cursors.js";
import type { EventFrame } from "./event-frames.js";
import type { Fence } from "./fence.js";
import type { Assembly } from "./snapshots.js";
import type { ConnectionEvent, ConnectionSnapshot } from "./types.js";

/** What never changes in a connection's life. */
export interface Settings {
  readonly clientId: string;
  /** Each is requested where it is offered. */
  readonly wanted: readonly string[];
  readonly recoversFromLoss: boolean;
  readonly reconnectTimeoutMs: number;
  readonly snapshotTimeoutMs: number;
}

/** All that a connection knows. Whatever is under way lives in `phase`, and is gone when the phase is left. */
export interface State {
  readonly settings: Settings;
  readonly phase: Phase;
  /** The route, conversation and place that listeners know of. Only a commit changes the first two. */
  readonly route: string;
  readonly sessionId: string | undefined;
  readonly place: Place | undefined;
  /** The last status that listeners received. */
  readonly lastEmittedStatus: "connected" | "reconnecting" | "closed";
  /** The current transport's hello. */
  readonly greeting: Greeting | undefined;
  /** The routes that the daemon may have attached for this connection, on the current transport. */
  readonly attachedRoutes: readonly string[];
  readonly recovery: Recovery | undefined;
  /** The last {@link Owner} that was given out. */
  readonly lastOwner: Owner;
}

/** Names the phase or recovery that started a piece of work. Once that is left, the work's result is ignored. */
export type Owner = number;

/** The time from a transport's loss to the next commit, through any number of tries. */
export interface Recovery {
  readonly owner: Owner;
  readonly afterUpdate: boolean;
  readonly failedTries: number;
}

/** The caller of `attach` or `reattach`. The machine only hands it back. */
export interface Caller {
  resolve(): void;
  reject(error: HoldfastError): void;
}

/** What an attempt is for. It passes from one try to the next, and ends when a newer one takes its place. */
export interface Goal {
  readonly route: string;
  /** Absent if the connection attaches of its own accord. */
  readonly caller?: Caller;
  readonly restarts: number;
}

/** A committed attach. */
export interface CommittedAttach {
  readonly request: AttachRequest;
  /** Offered, requested and echoed. It can become empty, and never grows. */
  readonly proved: readonly string[];
  /** The daemon attributes its events, and goes on doing so when the proof has ended. */
  readonly attributed: boolean;
  /** The daemon sends it the log of `acp_updates_v1`. */
  readonly inLog: boolean;
}

export type Phase = Detached | Connecting | Attaching | Attached | Syncing | Ended;

/** Follows no session, and may attach. */
export interface Detached {
  readonly kind: "detached";
  readonly cause?: HoldfastError;
}

/** Waits for a transport and its hello. */
export interface Connecting {
  readonly kind: "connecting";
  readonly owner: Owner;
  readonly goal: Goal;
}

/** One try at an attach, on one transport. */
export interface Attaching {
  readonly kind: "attaching";
  readonly owner: Owner;
  readonly goal: Goal;
  readonly request: AttachRequest;
  readonly resumeCursor: EventCursor | undefined;
  /** A peer's command may have undone this one, so it can commit but cannot prove. */
  readonly contested: boolean;
  readonly fence: Fence;
  /** What is left if the attempt fails: the former attachment while it has missed nothing, or why it ended. */
  readonly fallback: { readonly attachment?: CommittedAttach; readonly closedBy?: HoldfastError };
  readonly stage:
    | { readonly kind: "asked"; readonly replacedBy?: string; readonly failedSnapshotIds: readonly string[] }
    | {
        readonly kind: "streaming";
        readonly named: Accepted & { readonly snapshotId: string; readonly messageCount: number };
        readonly assembly?: Assembly;
      }
    /** The answer was a bare summary, and listeners still need the messages. */
    | { readonly kind: "reading"; readonly snapshot: ConnectionSnapshot };
}

/** Events flow. */
export interface Attached {
  readonly kind: "attached";
  readonly attachment: CommittedAttach;
  /** The committed snapshot, until an event outdates it. */
  readonly snapshot?: ConnectionSnapshot;
  /** What the commit has yet to deliver to listeners. It goes out one at a time, because a listener may end this phase. */
  readonly backlog: readonly PendingDelivery[];
}

export type PendingDelivery =
  | EventFrame
  | { readonly type: "notice"; readonly event: ConnectionEvent }
  /** A held correlated frame from before the snapshot. It must still be delivered, as no snapshot says whose an event was. */
  | { readonly type: "overtaken"; readonly frame: EventFrame };

/** A replacement or a resync is under way on the same attachment. */
export interface Syncing {
  readonly kind: "syncing";
  readonly owner: Owner;
  readonly attachment: CommittedAttach;
  /** The conversation that is coming, if this is a replacement. */
  readonly replacedBy: string | undefined;
  readonly fence: Fence;
  readonly stage:
    | { readonly kind: "streaming"; readonly assembly?: Assembly }
    /** The replacement came whole, and waits for its prompts' lifecycles. */
    | { readonly kind: "reconciling"; readonly snapshot: ConnectionSnapshot };
}

/** For good. */
export interface Ended {
  readonly kind: "ended";
  readonly cause: HoldfastError;
}

/** A frame about one session. */
export type SessionFrame = Extract<DaemonFrame, { activeSessionId: string }>;

export type Input =
  | { type: "attach"; route: string; caller: Caller }
  | { type: "dispose" }
  | { type: "greeted"; greeting: Greeting }
  | { type: "transport_ended"; end: TransportEnd }
  | { type: "frame"; frame: DaemonFrame }
  /** Another user of the socket wrote an attach, reattach or detach, or got this answer to one. */
  | { type: "peer"; command: AnyCommand; response?: ResponseFrame }
  /** Listeners are ready for the next of the backlog. */
  | { type: "next" }
  /** `movedTo` is the route under which an updated daemon lists the conversation. */
  | { type: "connected"; owner: Owner; movedTo?: string }
  /** `peerCommands` are the attaches, reattaches and detaches of others that are still unanswered. */
  | { type: "answered"; owner: Owner; data: unknown; peerCommands: readonly AnyCommand[] }
  | { type: "failed"; owner: Owner; error: HoldfastError };

export type Effect =
  /** Gives `answered` or `failed`. */
  | { type: "request"; owner: Owner; command: AnyCommand }
  /** Gives `connected` or `failed`. */
  | { type: "await_hello"; owner: Owner }
  /** Gives `connected` or `failed`. */
  | { type: "reconnect"; owner: Owner; delayMs: number; findSessionId: string | undefined }
  /** Gives `failed` when it passes. It takes the place of the owner's earlier work. */
  | { type: "deadline"; owner: Owner; afterMs: number; code: "snapshot_timeout" | "recovery_failed" }
  | { type: "detach"; route: string }
  | { type: "leave_for_update" }
  | { type: "settle"; caller: Caller; error?: HoldfastError }
  /** At most one in a step, and its last effect. */
  | { type: "emit"; event: ConnectionEvent };
