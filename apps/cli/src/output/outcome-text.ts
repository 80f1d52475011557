/** The words for what a status says of how things ended. */
import { stripVTControlCharacters } from "node:util";
import type { SessionStatus } from "@holdfast/agent-connection";
import { type Ending, endingOf } from "@holdfast/transcript";
import { outcomeText } from "./item-text.js";

/** Enough of stderr's end to tell that a failure quotes it. */
const COMPARED_CHARS = 200;

/** The last turn's ending, if it was a bad one that the session's state would hide. */
export function badEnding({ lastTurn, state }: SessionStatus): Ending | undefined {
  const ending = lastTurn && ["new", "idle", "parked"].includes(state) ? endingOf(lastTurn.outcome) : undefined;
  return ending === "done" ? undefined : ending;
}

/** A cause that is also the session's own failure is left to that. */
export function lastTurnText({ lastTurn, failure }: SessionStatus): string | undefined {
  if (!lastTurn) return undefined;
  const { outcome } = lastTurn;
  if (outcome.status !== "failed") return outcomeText(outcome);
  const cause = outcome.failure.detail === failure?.detail ? outcome.failure.code : outcomeText(outcome);
  return `${endingOf(outcome)}, ${cause}`;
}

/** The end of the agent's stderr, unless the session's failure already quotes it. */
export function stderrBesideFailure({ failure, stderrTail }: SessionStatus): string {
  const words = stripVTControlCharacters(stderrTail).trim();
  return failure?.detail.includes(words.slice(-COMPARED_CHARS)) ? "" : words;
}

/** A failure's detail for a view that shows stderr by itself. */
export function withoutStderr(detail: string): string {
  return detail.split("\nThe end of its stderr:\n", 1)[0] as string;
}
