/** Words for a permission policy that is not in force, or did not hold. */
import type { ApprovalPolicy, SessionStatus, TurnOutcome } from "@holdfast/agent-connection";

/** 0.2.0, whose status has no `lastTurn`, sets no agent up to ask and does not say so. `given` is the command's own policy. */
export function olderDaemonWarning(status: SessionStatus, given?: ApprovalPolicy): string | undefined {
  const isChosen = given ? given !== "all" : status.approve === "none" || status.approve === "reads";
  return isChosen && status.lastTurn === undefined
    ? "The permission policy covers only what the agent asks about: this daemon is too old to make it ask. Replace it with: holdfast daemon stop"
    : undefined;
}

export function warningText(warning: string | undefined): string | undefined {
  return warning && `[warning] ${warning}`;
}

export function unaskedText(outcome: TurnOutcome): string | undefined {
  const count = outcome.status === "cancelled" ? undefined : outcome.unasked;
  return count ? `${count} ${count === 1 ? "tool" : "tools"} ran without asking` : undefined;
}
