import type * as sdk from "@holdfast/agent-connection";
import type { PylonError } from "./errors.js";
import type { Mode } from "./mode.js";

/** One session, followed through reconnects and replacements. */
export interface PylonSession extends AsyncDisposable {
  /** The session's route, which {@link attachSession} takes. */
  readonly id: string;
  /** Asked anew at each reading. While the session is not connected, nothing is proved. */
  readonly mode: Mode;
  readonly status: ConnectionStatus;
  /** The questions that wait for an answer. */
  readonly permissions: readonly Permission[];
  /** Returns the function that unsubscribes. What a listener throws is dropped. */
  subscribe(listener: (event: PylonEvent) => unknown): () => void;
  /** The conversation so far. */
  messages(): Promise<sdk.Message[]>;
  /** Sends a prompt at most once. During a reconnect it waits, and then takes the new attachment's mode. */
  prompt(text: string, options?: PromptOptions): Prompt;
  /** Cancels the running turn, whoever sent it. */
  cancel(): Promise<void>;
  /** Chooses one of a permission's options, or with `null` refuses it. The first answer from any client wins. */
  answer(permissionId: string, optionId: string | null): Promise<void>;
  /** Detaches. The session and its turns go on. */
  dispose(): Promise<void>;
}

/** `closed` is final. */
export type ConnectionStatus = "connected" | "reconnecting" | "closed";

/** What goes with a prompt. */
export interface PromptOptions {
  /** The same id and text again give the same {@link Prompt}, so a double click sends one. */
  id?: string;
}

/** A prompt on its way. */
export interface Prompt {
  readonly id: string;
  /** The daemon's word for where it stands. An ordinary prompt has none. */
  readonly phase: sdk.PromptPhase | undefined;
  /** It never rejects. */
  readonly result: Promise<PromptResult>;
  /** Withdraws the prompt, or stops its turn. */
  cancel(): void;
}

/** How a prompt ended, and the mode that it was sent in. */
export type PromptResult = Mode & {
  /** `uncertain` means that it may have run or may still run, and that Pylon cannot follow it. */
  outcome: "completed" | "cancelled" | "failed" | "uncertain";
  text: string;
  /** With `completed`, it says that the agent stopped early, or that a part of `text` may be missing. */
  error: PylonError | null;
};

/** An agent's question. */
export interface Permission {
  id: string;
  title: string;
  options: { id: string; label: string }[];
  /** The agent's own request, from a Holdfast daemon. */
  request?: sdk.PermissionRequest;
  promptId?: string;
}

/** What happens in a turn. Without the proof, `promptId` is set only on a turn with the text of one of our prompts. */
export type TurnEvent = { promptId?: string } & (
  | { type: "turn_started"; text: string }
  | { type: "update"; update: sdk.SessionUpdate }
  | { type: "turn_ended"; outcome: sdk.TurnOutcome }
  | { type: "permission"; permission: Permission }
  | { type: "permission_closed"; permissionId: string }
);

/** What a session's listeners hear. */
export type PylonEvent =
  | TurnEvent
  | { type: "phase"; promptId: string; phase: sdk.PromptPhase }
  /** Comes after each reconnect and replacement, also if the answer is the same. */
  | ({ type: "mode" } & Mode)
  | { type: "status"; status: ConnectionStatus; error?: PylonError }
  /** Another conversation took the session's place, or events were missed: read `messages()` again. */
  | { type: "reset"; cause: "replaced" | "gap" };
