import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { connectHolder } from "../dist/index.js";

function frame(type, number, text) {
  const header = Buffer.alloc(15);
  header.writeUInt8(type);
  header.writeUIntBE(number, 1, 6);
  header.writeUInt32BE(1, 7);
  header.writeUInt32BE(text.length, 11);
  return Buffer.concat([header, Buffer.from(text)]);
}

test("a record arrives whole wherever a read cuts its frame", async () => {
  const directory = mkdtempSync(join(tmpdir(), "hf-split-"));
  const socketPath = join(directory, "s");
  const server = createServer().listen(socketPath);
  onTestFinished(() => {
    server.close();
    rmSync(directory, { recursive: true });
  });
  const lines = [];
  const onRecord = (record) => lines.push(record.bytes.toString());
  const linking = connectHolder({
    socketPath,
    incarnation: "i",
    epoch: 1,
    acknowledged: 0,
    timeoutMs: 60_000,
    onRecord,
    onClose() {},
  });
  const [socket] = await once(server, "connection");
  socket.resume().write(frame(65, 0, "{}"));
  const link = await linking;

  const sent = [];
  for (let cut = 1; cut < 24; cut++) {
    sent.push(`line ${String(cut).padStart(3)}\n`);
    const bytes = frame(68, cut, sent.at(-1));
    for (const piece of [bytes.subarray(0, cut), bytes.subarray(cut)]) {
      socket.write(piece);
      // A whole poll lies between two turns, so each piece is a read of its own.
      await nextTurn();
      await nextTurn();
    }
  }
  await expect.poll(() => lines.length).toBe(sent.length);
  link.close();
  expect(lines).toEqual(sent);
});
