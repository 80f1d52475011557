/**
 * 0.2.0 reads `approve` and knows no rules. So a record with a stand-in is stored with that as its `approve`, and with
 * its real policy in a field that 0.2.0 carries along unread.
 */
import type { ApprovalPolicy } from "@holdfast/protocol";
import type { PromptRecord, SessionRecord } from "./records.js";

/** 0.2.0 knows no worktrees either. One that is not ready reads to it as a directory where no agent can start. */
const NO_DIRECTORY = "/dev/null/worktree-is-not-ready";

type WithPolicy = SessionRecord | PromptRecord;

type Stored<Record extends Pick<WithPolicy, "approve" | "standIn">> = Record & { realApprove?: Record["approve"] };

export function storedJson(record: WithPolicy): string {
  const standIn: ApprovalPolicy | undefined = record.standIn;
  const stored = standIn ? { ...record, approve: standIn, realApprove: record.approve } : record;
  const isUnready = "worktree" in record && record.worktree && record.worktree.state !== "ready";
  return JSON.stringify(isUnready ? { ...stored, cwd: NO_DIRECTORY } : stored);
}

export function withRealDirectory<Record extends Pick<SessionRecord, "cwd" | "worktree">>(stored: Record): Record {
  return stored?.worktree ? { ...stored, cwd: stored.worktree.plan.cwd } : stored;
}

export function withRealPolicy<Record extends Pick<WithPolicy, "approve" | "standIn">>(stored: Stored<Record>): Record {
  if (!stored?.standIn) return stored;
  const { realApprove, ...record } = stored;
  return { ...record, approve: realApprove } as unknown as Record;
}
