import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript, isProcessRunning } from "@holdfast/testkit";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { ended, reconnect, runTurn, setUpLive, textOf } from "./wire.js";

const storeOf = (daemon) => join(daemon.home, "store.sqlite");

/** Acts as another writer. The checkpoint leaves all of the store in its main file. */
function edit(daemon, sql) {
  const database = new DatabaseSync(storeOf(daemon));
  database.exec(`${sql}; PRAGMA wal_checkpoint(TRUNCATE)`);
  database.close();
}

function overwrite(daemon, offset) {
  edit(daemon, "SELECT 1");
  writeFileSync(storeOf(daemon), readFileSync(storeOf(daemon)).fill(0x5a, offset));
}

const DAMAGE = {
  "too new": ["store_too_new", (daemon) => edit(daemon, "UPDATE meta SET value = 99 WHERE key LIKE '%_version'")],
  "in an unknown state": [
    "store_unavailable",
    (daemon) => edit(daemon, "UPDATE sessions SET json = json_set(json, '$.phase.state', 'dreaming')"),
  ],
  "not JSON inside": ["store_unavailable", (daemon) => edit(daemon, "UPDATE bindings SET json = '{'")],
  "without its guards": ["store_unavailable", (daemon) => edit(daemon, "DROP TABLE guards")],
  "not a database": ["store_unavailable", (daemon) => overwrite(daemon, 0)],
  "corrupt after its first page": ["store_unavailable", (daemon) => overwrite(daemon, 4096)],
};

test.for(Object.keys(DAMAGE))(
  "a store that is %s is refused, and neither it nor the agent is touched",
  async (damage) => {
    const { agent, daemon } = await setUpLive();
    const [code, inflict] = DAMAGE[damage];
    await daemon.kill("SIGTERM");
    inflict(daemon);
    const before = readFileSync(storeOf(daemon));
    await expect(daemon.start()).rejects.toMatchObject({ code, message: expect.stringContaining("HOLDFAST_HOME") });
    expect(readFileSync(storeOf(daemon)).equals(before)).toBe(true);
    expect(agent.starts().map(isProcessRunning)).toEqual([true]);
  },
);

test("a store that has gone missing under live sessions is refused, and no empty one takes its place", async () => {
  const { daemon } = await setUpLive();
  await daemon.kill("SIGTERM");
  edit(daemon, "SELECT 1");
  for (const damage of [() => writeFileSync(storeOf(daemon), ""), () => rmSync(storeOf(daemon))]) {
    damage();
    await expect(daemon.start()).rejects.toMatchObject({ code: "store_unavailable" });
  }
});

test("a newer format that admits this reader is opened, and keeps its version and its additions", async () => {
  const { daemon, route } = await setUpLive();
  await daemon.kill("SIGTERM");
  edit(
    daemon,
    "UPDATE meta SET value = 99 WHERE key = 'format_version'; UPDATE sessions SET json = json_set(json, '$.added', 1)",
  );
  await (await reconnect(daemon, route)).call({ type: "prompt_and_wait", ...route, message: "NEW" });
  await daemon.kill("SIGTERM");
  const database = new DatabaseSync(storeOf(daemon));
  const kept = database
    .prepare("SELECT value, json ->> 'added' AS added FROM meta, sessions WHERE key = 'format_version'")
    .get();
  database.close();
  expect({ ...kept }).toEqual({ value: 99, added: 1 });
});

test.skipIf(process.getuid() === 0)(
  "a read-only store is refused (skipped for root, who can write any file)",
  async () => {
    const { daemon } = await setUpLive();
    await daemon.kill("SIGTERM");
    chmodSync(storeOf(daemon), 0o400);
    await expect(daemon.start()).rejects.toMatchObject({ code: "store_unavailable" });
    chmodSync(storeOf(daemon), 0o600);
  },
);

test("a lock that cannot be taken refuses the start", async () => {
  const { daemon } = await setUpLive();
  await daemon.kill("SIGTERM");
  rmSync(join(daemon.home, "daemon.lock"));
  mkdirSync(join(daemon.home, "daemon.lock"));
  await expect(daemon.start()).rejects.toMatchObject({ code: "home_unusable" });
  rmSync(join(daemon.home, "daemon.lock"), { recursive: true });
});

test("a writer that knows only bindings cannot lift a guard", async () => {
  const { wire, agent, daemon, route } = await setUpLive({ agent: { capabilities: ["load"], load: [{ exit: 1 }] } });
  await wire.call({ type: "park_session", ...route });
  await wire.request({ type: "prompt_and_wait", ...route, message: "met it" });
  await daemon.kill("SIGTERM");
  edit(
    daemon,
    `UPDATE sessions SET json = json_set(json, '$.phase', json('{"state":"parked"}')); REPLACE INTO bindings SELECT * FROM bindings`,
  );
  const next = await reconnect(daemon, route);
  expect(await next.refusal({ type: "prompt", ...route, message: "refused" })).toBe("session_blocked");
  expect(agent.starts()).toHaveLength(2);
});

test("a write that fails in mid-turn shows nothing, names the store by a hash, and loses nothing", async () => {
  const { wire, agent, daemon, route } = await setUpLive();
  await wire.call({ type: "prompt", ...route, message: agentScript([{ gate: "g" }, { say: " kept" }]) });
  await agent.reached("g");
  edit(daemon, "CREATE TRIGGER full BEFORE INSERT ON log BEGIN SELECT raise(FAIL, 'disk full'); END");
  agent.open("g");
  await wire.closed;
  const storeRef = createHash("sha256").update(storeOf(daemon)).digest("hex");
  expect(wire.frames.at(-1)).toEqual({
    type: "daemon_closing",
    reason: "shutdown",
    errorInfo: { code: "store_unavailable", storeRef },
  });
  expect(textOf(wire.events)).toBe("OLD");

  edit(daemon, "DROP TRIGGER full");
  const next = await reconnect(daemon, route);
  await next.call({ type: "wait_for_idle", ...route });
  expect(textOf((await next.log(route)).map(({ event }) => event))).toBe("OLD kept");
});

test.for(["live", "parked"])(
  "a copy of the store from when a session was %s is refused while a later holder runs",
  async (was) => {
    const { daemon, wire, route } = await setUpLive({ agent: { capabilities: ["resume"] } });
    const [store, copy] = [join(daemon.home, "store.sqlite"), join(daemon.home, "copy")];
    if (was === "parked") await wire.call({ type: "park_session", ...route });
    await daemon.kill("SIGTERM");
    copyFileSync(store, copy);
    const next = await reconnect(daemon, route);
    await runTurn({ wire: next, route }, [{ say: "NEW" }]);
    const { holderPid } = await next.status(route);
    await daemon.kill("SIGTERM");
    copyFileSync(copy, store);
    await expect(daemon.start()).rejects.toMatchObject({
      code: "store_unavailable",
      message: expect.stringContaining("older"),
    });

    process.kill(holderPid);
    await ended(holderPid);
    expect(await (await reconnect(daemon, route)).status(route)).toMatchObject({
      state: was === "live" ? "lost" : "parked",
    });
  },
);
