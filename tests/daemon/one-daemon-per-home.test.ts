import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { prepareTestDaemon } from "@holdfast/testkit";
import { expect, onTestFinished, test } from "vitest";
import { reconnect, runTurn, setUp, setUpLive, Wire } from "./wire.js";

test("twenty racing starts give one daemon", async () => {
  await using daemon = prepareTestDaemon();
  const starts = await Promise.allSettled(Array.from({ length: 20 }, () => daemon.start()));
  expect(starts.map(({ reason }) => reason?.code ?? "ready").sort()).toEqual([
    ...Array(19).fill("daemon_already_running"),
    "ready",
  ]);
  expect((await (await Wire.connect(daemon.socketPath)).call({ type: "get_daemon_status" })).pid).toBe(daemon.pid);
});

test("a stopped daemon keeps its lock, so no second one writes", async () => {
  const { daemon } = await setUp();
  process.kill(daemon.pid, "SIGSTOP");
  await expect(daemon.start()).rejects.toMatchObject({ code: "daemon_already_running" });
});

test("homes whose paths are too long for a socket work, and stay apart", async () => {
  const root = mkdtempSync(join(tmpdir(), "holdfast-long-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [first, second] = await Promise.all(
    ["a", "b"].map((end) => setUpLive({ home: join(root, "h".repeat(150) + end) })),
  );
  expect(first.daemon.socketPath).not.toBe(second.daemon.socketPath);
  await first.daemon.kill();
  expect((await runTurn({ ...first, wire: await reconnect(first.daemon, first.route) }, "NEW")).text).toBe("NEW");
});
