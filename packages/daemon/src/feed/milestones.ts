import type { EventCursor, LogEvent, Milestone, SessionStateName } from "@holdfast/protocol";
import type { LogRow, StoredSession } from "@holdfast/store";
import { stateName } from "../decisions/draft.js";

type Event<Type extends LogEvent["type"]> = Extract<LogEvent, { type: Type }>;

/** One stored decision: the session before and after it, where its log ended before, and the rows that it added. */
export interface Change {
  previous: StoredSession;
  model: StoredSession;
  head: EventCursor;
  rows: readonly LogRow[];
}

/** A decision's milestones, each with its place in the log. It parses no row of updates. */
export function milestonesOf({ previous, model, head, rows }: Change): [Milestone, EventCursor][] {
  const found: [Milestone, EventCursor][] = [];
  const finalState = stateName(model);
  const opened = new Set<string>();
  let state = stateName(previous);
  let place = head;
  function enter(next: SessionStateName, failureCode?: string): void {
    if (next !== state || failureCode) found.push([{ type: "state_changed", state: next, failureCode }, place]);
    state = next;
  }

  if (state === "idle" && finalState === "busy") enter("busy");
  for (const { generation, sequence, correlationId, type, json } of rows) {
    place = { generation, sequence };
    const promptId = correlationId ?? undefined;
    if (type === "turn_started") found.push([{ type, promptId }, place]);
    else if (type === "turn_ended") {
      const { outcome } = JSON.parse(json) as Event<typeof type>;
      const stopReason = outcome.status === "completed" ? outcome.stopReason : undefined;
      const failureCode = outcome.status === "failed" ? outcome.failure.code : undefined;
      const limit = outcome.status === "cancelled" ? undefined : outcome.limit;
      found.push([{ type, promptId, outcome: { status: outcome.status, stopReason, failureCode, limit } }, place]);
    } else if (type === "state_changed") {
      const event = JSON.parse(json) as Event<typeof type>;
      // The log says `idle` of an agent that has started, though a prompt may be waiting for it.
      enter(event.state === "idle" && finalState === "busy" ? "busy" : event.state, event.failure?.code);
    } else if (type === "permission_requested") {
      const { request, open } = JSON.parse(json) as Event<typeof type>;
      if (!open) continue;
      opened.add(request.requestId);
      found.push([{ type: "question_opened", promptId, requestId: request.requestId }, place]);
    } else if (type === "permission_resolved") {
      const { requestId, decision, by } = JSON.parse(json) as Event<typeof type>;
      if (opened.has(requestId) || previous.permissions.some(({ request }) => request.requestId === requestId))
        found.push([{ type: "question_answered", promptId, requestId, decision, by }, place]);
    }
  }
  enter(finalState);
  return found;
}
