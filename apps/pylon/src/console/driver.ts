import type * as sdk from "@holdfast/agent-connection";
import { PylonError, toPylonError } from "../session/errors.js";
import type { Mode } from "../session/mode.js";
import type { Permission } from "../session/types.js";
import type { Daemon } from "./daemon.js";
import { pageWords } from "./page-words.js";
import type { PendingPrompts } from "./pending.js";
import type { ConsoleOptions } from "./start.js";
import type { Card, PendingPrompt } from "./wire.js";

export interface NewPrompt {
  id: string;
  /** The one that its writer saw. */
  conversation: string;
  text: string;
  attachments: sdk.ContentBlock[];
}

/** How a room acts on its session: through the SDK's own client, or through Pylon's layer for older ones. */
export interface Driver {
  /** `null` while nothing is proved or refuted. */
  readonly mode: Mode | null;
  readonly problem: string | undefined;
  readonly permissions: readonly Permission[];
  /** The prompts that wait, from any client, if it can withdraw them. */
  readonly queue: readonly PendingPrompt[];
  /** Takes in a new reading of the list, or a change of the connection. It never rejects. */
  refresh(): Promise<void>;
  /** Resolves once it can act, or says why it cannot. */
  ready(): Promise<void>;
  prompt(prompt: NewPrompt): Promise<void>;
  /** With `turn`, no other is cancelled. */
  cancel(turn: string | undefined): Promise<void>;
  withdraw(promptId: string): Promise<void>;
  /** With `null`, it refuses. */
  answer(permissionId: string, optionId: string | null): Promise<void>;
  close(): Promise<void>;
}

export interface DriverHost {
  id: string;
  daemon: Daemon;
  options: ConsoleOptions;
  pending: PendingPrompts;
  onChange(): void;
}

export function takesAttachment(card: Card | undefined): boolean {
  return card !== undefined && card.state !== "closed" && card.state !== "external";
}

export function attachProblemOf(error: unknown): string {
  const { code, message } = toPylonError(error);
  return code === "unknown_session" ? "Another program owns this session, so it can only be read." : pageWords(message);
}

export function notAttached(problem = "The session is closed, or its daemon is not connected."): PylonError {
  return new PylonError("not_attached", problem);
}

/** A page can be behind, as after a sleep, so a prompt names the conversation that its writer saw. */
export function checkPrompt(card: Card | undefined, seen: string): void {
  if (!card) throw notAttached();
  const { state, conversation } = card;
  if (state === "lost" || state === "blocked")
    throw new PylonError(`session_${state}`, `The session is ${state}, so the prompt was not sent. Restart it first.`);
  if (conversation !== seen)
    throw new PylonError(
      "session_replaced",
      "The session was restarted fresh, and its agent remembers nothing, so the prompt was not sent. Send it again if it still fits.",
    );
}
