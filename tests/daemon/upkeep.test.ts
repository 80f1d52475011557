import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { agentScript, scriptedAgent, startTestDaemon } from "@holdfast/testkit";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { editStore, growLog, makeUnshrinkable, queryStore } from "../cli/edit-store.js";

const MIB = 2 ** 20;
const LONG = { timeout: 60_000 };

/** The daemon sees a disk with as many bytes left as the file says, and no descriptors while the other file exists. */
const PRELOAD = `
const fs = require("node:fs");
const childProcess = require("node:child_process");
fs.statfsSync = () => ({ bsize: 1, bavail: Number(fs.readFileSync(__dirname + "/room", "utf8")) });
const { spawn } = childProcess;
childProcess.spawn = (...args) => {
  if (fs.existsSync(__dirname + "/exhausted")) throw Object.assign(new Error("spawn EMFILE"), { code: "EMFILE" });
  return spawn(...args);
};
require("node:module").syncBuiltinESMExports();`;

/** A home with the closed session "old", whose log has `rows` more rows of 2 KB, and the open one "kept". */
async function agedHome(rows, { from020 = false } = {}) {
  const scratch = mkdtempSync(join(tmpdir(), "upkeep-"));
  const setRoom = (bytes) => writeFileSync(join(scratch, "room"), String(bytes));
  setRoom(2 ** 40);
  writeFileSync(join(scratch, "preload.cjs"), PRELOAD);
  const agent = scriptedAgent();
  const daemon = await startTestDaemon({ env: { NODE_OPTIONS: `--require "${join(scratch, "preload.cjs")}"` } });
  onTestFinished(async () => {
    await daemon.dispose();
    await agent.dispose();
    rmSync(scratch, { recursive: true });
  });
  const { home } = daemon;
  {
    await using client = await connect({ home });
    await (await client.open({ name: "old", agent })).prompt("secret-prompt").result;
    await client.closeSession("old");
    await client.open({ name: "kept", agent });
  }
  await daemon.kill("SIGTERM");
  if (from020) makeUnshrinkable(home);
  growLog(home, "old", rows, "secret-");
  await daemon.start();
  const client = await connect({ home });
  onTestFinished(() => client.dispose());
  const files = () => readdirSync(home).filter((name) => name.startsWith("store.sqlite"));
  const holds = (text) => files().some((name) => readFileSync(join(home, name)).includes(text));
  const size = (name = "store.sqlite") => statSync(join(home, name)).size;
  return { scratch, daemon, home, agent, client, setRoom, files, holds, size };
}

function beginRead(home) {
  const reader = new DatabaseSync(join(home, "store.sqlite"), { readOnly: true });
  reader.exec("BEGIN; SELECT count(*) FROM sessions");
  return reader;
}

test("on a full disk a removal takes the reserve, keeps its log short, and gives the space back", LONG, async () => {
  const { home, client, setRoom, holds, size } = await agedHome(4000);
  const reserve = join(home, "run/reserve");
  const { size: reserved } = statSync(reserve);
  expect(size()).toBeGreaterThan(2 * reserved);
  setRoom(0);
  let longestLog = 0;
  const watch = setInterval(() => (longestLog = Math.max(longestLog, size("store.sqlite-wal"))), 1);
  await client.removeSession("old").finally(() => clearInterval(watch));
  expect(longestLog).toBeLessThan(reserved / 2);
  expect([existsSync(reserve), holds("secret-")]).toEqual([false, false]);
  expect(size()).toBeLessThan(MIB);

  setRoom(2 ** 40);
  editStore(
    home,
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300)
     INSERT INTO journal SELECT 'stale' || i, '2001-01-01', '{}' FROM n`,
  );
  expect(await client.prune({ olderThanMs: 0 })).not.toHaveProperty("reusableBytes");
  expect(queryStore(home, "SELECT DISTINCT at > '2002' AS isRecent FROM journal")).toEqual([{ isRecent: 1 }]);
  expect(existsSync(reserve)).toBe(true);
});

test("a removal that another program's read holds up is finished by the next daemon", LONG, async () => {
  const { daemon, home, client, holds, size } = await agedHome(4000);
  const reader = beginRead(home);
  await client.removeSession("old");
  expect((await client.listSessions()).map(({ name }) => name)).toEqual(["kept"]);
  expect(size("store.sqlite-wal")).toBeLessThan(6 * MIB);
  await client.dispose();
  await daemon.kill();
  reader.close();
  expect(holds("secret-")).toBe(true);
  await daemon.start();
  await expect.poll(() => size() < MIB && !holds("secret-"), { timeout: 50_000 }).toBe(true);
});

test("a store from 0.2.0 is converted once there is room, no turn and no other reader", LONG, async () => {
  const { home, agent, client, setRoom, files, holds, size } = await agedHome(1000, { from020: true });
  editStore(home, "CREATE TABLE gone AS SELECT 'left-' || json FROM log; DROP TABLE gone");
  const expectReuse = async () =>
    expect((await client.prune({ olderThanMs: 0 })).reusableBytes).toBeGreaterThan(2 * MIB);
  setRoom(22 * MIB);
  await expectReuse();
  setRoom(2 ** 40);

  const kept = await client.open({ name: "kept", agent });
  const turn = kept.prompt(agentScript([{ gate: "g" }]));
  await agent.reached("g");
  await expectReuse();
  agent.open("g");
  await turn.result;

  const reader = beginRead(home);
  reader.exec("COMMIT");
  await expectReuse();
  reader.close();
  expect(holds("left-")).toBe(true);

  // A commit that follows the turn, such as an index's, makes one attempt give way.
  await expect.poll(() => client.prune({ olderThanMs: 0 }), { timeout: 30_000 }).not.toHaveProperty("reusableBytes");
  expect([holds("left-"), holds("secret-"), size() < MIB]).toEqual([false, false, true]);
  expect(files().filter((name) => name.includes("converting"))).toEqual([]);
  expect(statSync(join(home, "store.sqlite")).mode & 0o777).toBe(0o600);
  await kept.prompt("afterwards").result;
  expect((await client.search("afterwards")).matches).toHaveLength(1);
  expect(await client.checkDaemon()).toEqual([]);
});

test("a write-ahead log that grew behind a reader shrinks, and a check names a lack of descriptors", LONG, async () => {
  const { scratch, home, agent, client, size } = await agedHome(1);
  const kept = await client.open({ name: "kept", agent });
  const reader = beginRead(home);
  editStore(home, "CREATE TABLE filler AS SELECT zeroblob(40000000)");
  await kept.prompt("held").result;
  expect(size("store.sqlite-wal")).toBeGreaterThan(32 * MIB);
  reader.close();
  const sizeAfterTurn = () => kept.prompt("free").result.then(() => size("store.sqlite-wal"));
  await expect.poll(sizeAfterTurn, { timeout: 50_000, interval: 200 }).toBeLessThan(32 * MIB);

  writeFileSync(join(scratch, "exhausted"), "");
  expect(await client.checkDaemon()).toEqual([
    { code: "store_unchecked", detail: expect.stringContaining("run out of file descriptors") },
  ]);
});
