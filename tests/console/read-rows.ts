import { on, once } from "node:events";
import { RowList } from "../../apps/pylon/src/console/row-list.js";
import { ALL_ROWS, type Row } from "../../apps/pylon/src/console/wire.js";
import { liveSocket } from "./raw-page.js";

/** All of a session's rows, as the console at `url` sends them to a page, once they satisfy `until`. */
export async function readRows(url: string, session: string, until = (_rows: readonly Row[]) => true) {
  const socket = liveSocket(url);
  const messages = on(socket, "message");
  try {
    await once(socket, "open");
    socket.send(JSON.stringify({ type: "watch", session }));
    socket.send(JSON.stringify({ type: "need", rows: ALL_ROWS }));
    let list = new RowList();
    for await (const [data] of messages) {
      const message = JSON.parse(String(data));
      if (message.room?.readProblem) throw new Error(message.room.readProblem);
      if (message.type !== "rows") continue;
      if (message.reset) list = new RowList();
      for (const row of message.rows) list.put(row);
      if (!message.hasEarlier && until(list.sorted)) break;
    }
    return list.sorted;
  } finally {
    socket.terminate();
  }
}
