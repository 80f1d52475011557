/**
 * 0.2.0 reads `approve` and knows no rules. So a record with a stand-in is stored with that as its `approve`, and with
 * its real policy in a field that 0.2.0 carries along unread.
 */
import type { ApprovalPolicy } from "@holdfast/protocol";
import type { PromptRecord, SessionRecord } from "./records.js";

type WithPolicy = SessionRecord | PromptRecord;

type Stored<Record extends WithPolicy> = Record & { realApprove?: Record["approve"] };

export function storedJson(record: WithPolicy): string {
  const standIn: ApprovalPolicy | undefined = record.standIn;
  return JSON.stringify(standIn ? { ...record, approve: standIn, realApprove: record.approve } : record);
}

export function withRealPolicy<Record extends WithPolicy>(stored: Stored<Record>): Record {
  if (!stored?.standIn) return stored;
  const { realApprove, ...record } = stored;
  return { ...record, approve: realApprove } as unknown as Record;
}
