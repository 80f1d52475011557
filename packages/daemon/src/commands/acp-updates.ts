import type { AcpUpdateCommands } from "@holdfast/protocol";
import type { LogRow } from "@holdfast/store";
import { freeCopies, LARGE_CHARS } from "../large-text.js";
import { Refusal } from "../refusal.js";
import { isLifecycleRow } from "../views/lifecycles.js";
import { PAGE_CHARS } from "../views/view.js";
import { Encoded, type Handlers, mutation, nothing, Serialized } from "./handler.js";

/** A `LogRecord`. As in a feed, the row's JSON goes into it unparsed. */
function recordJson({ generation, sequence, at, correlationId, json }: LogRow): string {
  const head = JSON.stringify({ cursor: { generation, sequence }, at, correlationId: correlationId ?? undefined });
  return `${head.slice(0, -1)},"event":${json}}`;
}

export const acpUpdateHandlers: Handlers<keyof AcpUpdateCommands> = {
  read_log: {
    answer({ host, command: { activeSessionId, after } }) {
      const session = host.registry.get(activeSessionId);
      if (after && !session.hasPlace(after)) throw new Refusal("invalid_cursor");
      const rows = session.rowsAfter(after?.sequence ?? 0, PAGE_CHARS);
      const { generation, sequence } = rows.at(-1) ?? session.head;
      const events = rows.filter((row) => !isLifecycleRow(row));
      const place = JSON.stringify({ cursor: { generation, sequence }, head: session.head });
      // Only its last row can make a page large. That is encoded by itself, as joining it would copy it again.
      const large = (events.at(-1)?.json.length ?? 0) >= LARGE_CHARS ? events.pop() : undefined;
      const records = events.map(recordJson);
      if (!large) return new Serialized(`{"records":[${records.join(",")}],${place.slice(1)}`);
      freeCopies(large.json.length);
      records.push(recordJson({ ...large, json: "" }).slice(0, -"}".length));
      return new Encoded([`{"records":[${records.join(",")}`, Buffer.from(large.json), `}],${place.slice(1)}`]);
    },
  },
  cancel_turn: mutation(({ host, command }) => {
    host.registry.get(command.activeSessionId).apply({ type: "cancel", promptId: command.correlationId });
  }, nothing),
};
