import type { AcpUpdateCommands, LogRecord } from "@holdfast/protocol";
import type { LogRow } from "@holdfast/store";
import { Refusal } from "../refusal.js";
import { readEvent } from "../sessions/session.js";
import { isLifecycleRow } from "../views/lifecycles.js";
import { PAGE_CHARS } from "../views/view.js";
import { type Handlers, mutation, nothing } from "./handler.js";

function recordOf(row: LogRow): LogRecord {
  const { generation, sequence, at, correlationId } = row;
  return { cursor: { generation, sequence }, at, correlationId: correlationId ?? undefined, event: readEvent(row) };
}

export const acpUpdateHandlers: Handlers<keyof AcpUpdateCommands> = {
  read_log: {
    answer({ host, command: { activeSessionId, after } }) {
      const session = host.registry.get(activeSessionId);
      if (after && !session.hasPlace(after)) throw new Refusal("invalid_cursor");
      const rows = session.rowsAfter(after?.sequence ?? 0, PAGE_CHARS);
      const { generation, sequence } = rows.at(-1) ?? session.head;
      const records = rows.filter((row) => !isLifecycleRow(row)).map(recordOf);
      return { records, cursor: { generation, sequence }, head: session.head };
    },
  },
  cancel_turn: mutation(({ host, command }) => {
    host.registry.get(command.activeSessionId).apply({ type: "cancel", promptId: command.correlationId });
  }, nothing),
};
