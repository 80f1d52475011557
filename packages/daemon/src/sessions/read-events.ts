import { setImmediate as nextTurn } from "node:timers/promises";
import type { LogEvent } from "@holdfast/protocol";
import type { LogRow } from "@holdfast/store";
import { isLifecycleRow } from "../views/lifecycles.js";
import { PAGE_CHARS } from "../views/view.js";
import { readEvent, type Session } from "./session.js";

/** Reads a log from `after` up to `head`, a page at a time so that other sessions are served in between. */
export async function readEvents(
  session: Session,
  head: number,
  take: (event: LogEvent, row: LogRow) => void,
  after: number = 0,
): Promise<void> {
  for (let sequence = after; sequence < head && !session.isRemoved; ) {
    for (const row of session.rowsAfter(sequence, PAGE_CHARS)) {
      if (row.sequence <= head && !isLifecycleRow(row)) take(readEvent(row), row);
      sequence = row.sequence;
    }
    if (sequence < head) await nextTurn();
  }
}
