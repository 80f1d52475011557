import { execFileSync } from "node:child_process";
import { mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { agentScript, isProcessRunning, prepareTestDaemon } from "@holdfast/testkit";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { ended, reconnect, setUpLive, textOf, Wire } from "./wire.js";

function withStore(home, use) {
  const database = new DatabaseSync(join(home, "store.sqlite"));
  use(database);
  database.close();
}

const COPIES = {
  "cp -a": (from, to) => execFileSync("cp", ["-a", `${from}/.`, to]),
  "the store alone": (from, to) => withStore(from, (store) => store.prepare("VACUUM INTO ?").run(`${to}/store.sqlite`)),
  "a home of a release that marked no process": (from, to) => {
    COPIES["the store alone"](from, to);
    withStore(to, (store) => store.exec("UPDATE incarnations SET json = json_remove(json, '$.homeId')"));
  },
};

/** Opens a copy of `home`, and gives the session's status there once the copy's daemon has done with its processes. */
async function openCopy(home, route, copy = COPIES["cp -a"]) {
  await using daemon = prepareTestDaemon();
  copy(home, daemon.home);
  await daemon.start();
  const wire = await Wire.connect(daemon.socketPath);
  await expect.poll(async () => (await wire.status(route)).state, { timeout: 60_000 }).toBe("lost");
  const status = await wire.status(route);
  await wire.call({ type: "close_session", ...route });
  return { ...status, log: await wire.log(route) };
}

test.for(Object.keys(COPIES))(
  "in a copy made of %s the session is lost, and the original's turn goes on",
  async (way) => {
    const { wire, agent, daemon, route } = await setUpLive();
    await wire.call({ type: "prompt", ...route, message: agentScript([{ gate: "g" }, { say: " whole" }]) });
    await agent.reached("g");
    const { failure } = await openCopy(daemon.home, route, COPIES[way]);
    expect(agent.starts().map(isProcessRunning)).toEqual([true]);
    expect(failure.detail).toContain("copy");
    agent.open("g");
    await wire.call({ type: "wait_for_idle", ...route });
    expect(textOf(wire.events)).toBe("OLD whole");
  },
);

test("a prompt that waits in a copy is in doubt there, as the original may run it", async () => {
  const { wire, agent, daemon, route } = await setUpLive();
  await wire.call({ type: "prompt", ...route, message: agentScript([{ gate: "g" }]) });
  await wire.call({ type: "prompt", ...route, message: "queued" });
  await agent.reached("g");
  const { log } = await openCopy(daemon.home, route);
  expect(log.findLast(({ event }) => event.type === "turn_ended").event).toMatchObject({
    prompt: [{ text: "queued" }],
    outcome: { status: "failed", mayHaveBeenDelivered: true },
  });
  agent.open("g");
});

/** An agent that is stopped does not see its pipes close, and so outlives its holder. */
async function setUpOrphan() {
  const cast = await setUpLive();
  const { route } = await cast.wire.open();
  await cast.wire.call({ type: "prompt_and_wait", ...route, message: "true" });
  const { agentPid, holderPid } = await cast.wire.status(route);
  await cast.daemon.kill();
  process.kill(agentPid, "SIGSTOP");
  process.kill(holderPid, "SIGKILL");
  await ended(holderPid);
  return { ...cast, route, agentPid };
}

test("an agent whose holder was killed is ended by its own home's daemon, and by no copy's", async () => {
  const { daemon, route, agentPid } = await setUpOrphan();
  await openCopy(daemon.home, route);
  expect(isProcessRunning(agentPid)).toBe(true);
  await reconnect(daemon, route);
  await ended(agentPid);
});

test("a home that was moved is no copy", async () => {
  const { daemon, route, agentPid } = await setUpOrphan();
  const parent = mkdtempSync(join(tmpdir(), "moved-"));
  onTestFinished(() => rmSync(parent, { recursive: true, force: true }));
  await using moved = prepareTestDaemon({ home: join(parent, "home") });
  renameSync(daemon.home, moved.home);
  const wire = await reconnect(moved, route);
  await ended(agentPid);
  expect((await wire.status(route)).failure.detail).not.toContain("copy");
});
