import type { LogSource } from "@holdfast/transcript";
import type { Daemon } from "./daemon.js";

/** A session's log for the bundled reader, where the SDK has none. It follows by reading on after each `nextChange`. */
export function logSourceOf(daemon: Daemon, activeSessionId: string, nextChange: () => Promise<void>): LogSource {
  return {
    async *read(after, { follow, signal }) {
      for (let position = after; !signal?.aborted; ) {
        const changed = nextChange();
        const { records, cursor, head } = await daemon.call({ type: "read_log", activeSessionId, after: position });
        yield* records;
        position = cursor;
        if (cursor.sequence < head.sequence) continue;
        if (!follow) return;
        await changed;
      }
    },
    findTurnStart: async () => undefined,
  };
}
