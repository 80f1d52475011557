import type { Card, LastTurn } from "../../src/console/wire.js";

export const ENDINGS: Record<LastTurn["ending"], { label: string; tone?: "good" | "warn" | "bad" }> = {
  done: { label: "Done", tone: "good" },
  cancelled: { label: "Cancelled" },
  withdrawn: { label: "Withdrawn" },
  denied: { label: "Denied", tone: "warn" },
  incomplete: { label: "Incomplete", tone: "warn" },
  failed: { label: "Failed", tone: "bad" },
  undelivered: { label: "Not delivered", tone: "bad" },
};

/** Why a session needs a decision. */
export function troubleOf({ state, unreachable, failure }: Card): string {
  if (unreachable) return "The session's holder does not answer.";
  return (
    failure?.detail ?? (state === "lost" ? "The agent ended unasked." : "The agent's start had no certain result.")
  );
}
