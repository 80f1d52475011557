/** Looks back from a log's end, a slice at a time so that other sessions are served in between. */
import { setImmediate as nextTurn } from "node:timers/promises";
import type { LatestKind, LogRecord, SessionUpdate } from "@holdfast/protocol";
import type { LogRow } from "@holdfast/store";
import { readEvent, type Session } from "./session.js";

type UpdateKind = Exclude<LatestKind, "turn" | "answer">;

const UPDATE_NAMES: Record<UpdateKind, string> = {
  commands: "available_commands_update",
  title: "session_info_update",
  usage: "usage_update",
};

/** What was found when each log was `head` long. An agent may never send a kind, and is looked through for it only once. */
const known = new WeakMap<Session, Partial<Record<UpdateKind, { head: number; record?: LogRecord }>>>();

export async function latestRecord(
  session: Session,
  kind: LatestKind,
  requestId?: string,
): Promise<LogRecord | undefined> {
  const head = session.head.sequence;
  if (kind === "turn" || (kind === "answer" && requestId === undefined)) {
    const type = kind === "turn" ? "turn_started" : "permission_resolved";
    const row = session.services.store.log.lastOfType(session.id, head, type);
    return row && recordOf(row);
  }
  if (kind === "answer") {
    const isAnswer = ({ event }: LogRecord): boolean => "requestId" in event && event.requestId === requestId;
    const sought = { type: "permission_resolved", text: JSON.stringify(requestId), after: 0, through: head };
    return lookBack(session, sought, (record) => (isAnswer(record) ? record : undefined));
  }
  const earlier = known.get(session)?.[kind];
  const sought = { type: "acp_updates", text: UPDATE_NAMES[kind], after: earlier?.head ?? 0, through: head };
  const record = (await lookBack(session, sought, (found) => lastUpdateIn(found, kind))) ?? earlier?.record;
  known.set(session, { ...known.get(session), [kind]: { head, record } });
  return record;
}

async function lookBack(
  session: Session,
  { type, text, after, through }: { type: string; text: string; after: number; through: number },
  pick: (record: LogRecord) => LogRecord | undefined,
): Promise<LogRecord | undefined> {
  const { log } = session.services.store;
  for (let end = through; end > after && !session.isRemoved; await nextTurn()) {
    const slice = log.lookBack(session.id, type, text, after, end);
    for (const sequence of slice.found) {
      const [row] = log.read(session.id, sequence - 1, 1);
      const record = row && pick(recordOf(row));
      if (record) return record;
    }
    end = slice.rest;
  }
  return undefined;
}

function recordOf(row: LogRow): LogRecord {
  const { generation, sequence, at, correlationId } = row;
  return { cursor: { generation, sequence }, at, correlationId: correlationId ?? undefined, event: readEvent(row) };
}

function lastUpdateIn(record: LogRecord, kind: UpdateKind): LogRecord | undefined {
  const { event, cursor } = record;
  if (event.type !== "acp_updates") return undefined;
  const index = event.updates.findLastIndex((update) => isOfKind(update, kind));
  if (index === -1) return undefined;
  const sequence = cursor.sequence - event.updates.length + index + 1;
  const updates = event.updates.slice(index, index + 1);
  return { ...record, cursor: { ...cursor, sequence }, event: { ...event, updates } };
}

function isOfKind(update: SessionUpdate, kind: UpdateKind): boolean {
  return update.sessionUpdate === UPDATE_NAMES[kind] && (kind !== "title" || "title" in update);
}
