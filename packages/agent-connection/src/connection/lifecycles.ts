import {
  type CancelResult,
  isRecord,
  MAX_CORRELATION_ID_LENGTH,
  type PromptLifecycle,
  type PromptLifecycles,
  type SubmitResult,
} from "@holdfast/protocol";
import { isCount, isId, readCursor } from "./cursors.js";

/** What `deliveryCrossed` can be in each phase. */
const DELIVERY_BY_PHASE = new Map<unknown, unknown[]>([
  ["owned", [false]],
  ["queued", [false]],
  ["cancelled", [false]],
  ["delivered", [true]],
  ["completed", [true]],
  ["failed", [false, true]],
]);

export function isCorrelationId(value: unknown): value is string {
  return isId(value) && value.length <= MAX_CORRELATION_ID_LENGTH;
}

export function isLifecycle(value: unknown): value is PromptLifecycle {
  return (
    isRecord(value) &&
    isCorrelationId(value.correlationId) &&
    isCount(value.revision) &&
    value.revision > 0 &&
    DELIVERY_BY_PHASE.get(value.phase)?.includes(value.deliveryCrossed) === true
  );
}

export function isLifecycles(value: unknown): value is PromptLifecycles {
  if (!isRecord(value) || !Array.isArray(value.records) || !Array.isArray(value.expired)) return false;
  return value.records.every(isLifecycle) && value.expired.every(isExpiredEntry);
}

function isExpiredEntry(value: unknown): boolean {
  return isRecord(value) && isCorrelationId(value.correlationId) && typeof value.deliveryCrossed === "boolean";
}

export function isSubmitResult(value: unknown, correlationId: string): value is SubmitResult {
  if (!isRecord(value) || typeof value.duplicate !== "boolean") return false;
  if (value.cursor !== undefined && !readCursor(value.cursor)) return false;
  return isLifecycle(value.lifecycle) && value.lifecycle.correlationId === correlationId;
}

export function isCancelResult(value: unknown, correlationId: string): value is CancelResult {
  if (!isRecord(value)) return false;
  const { status, ownershipCrossed, deliveryCrossed, lifecycle } = value;
  if (status === "unknown") return ownershipCrossed === "unknown" && deliveryCrossed === "unknown";
  if (typeof ownershipCrossed !== "boolean" || typeof deliveryCrossed !== "boolean") return false;
  if (lifecycle !== undefined && !(isLifecycle(lifecycle) && lifecycle.correlationId === correlationId)) return false;
  return status === "cancelled" ? !deliveryCrossed : status === "too_late" || status === "expired";
}
