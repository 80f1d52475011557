import { execFileSync } from "node:child_process";
import { agentScript, isProcessRunning, numberedText, prepareTestDaemon } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { ended, methodsOf, reconnect, setUp, setUpLive, textOf, Wire } from "./wire.js";

const loggedText = async (wire, route) => textOf((await wire.log(route)).map(({ event }) => event));

test.for(["initialize", "newSession"])(
  "a daemon killed during %s is followed by one that finishes the same start",
  async (step) => {
    const { wire, agent, daemon } = await setUp({ agent: { [step]: [{ gate: "g" }] } });
    const { route } = await wire.open({ agent });
    await wire.call({ type: "prompt", ...route, message: "hello" });
    const pid = await agent.reached("g");
    await daemon.kill();
    agent.open("g");
    const next = await reconnect(daemon, route);
    await next.call({ type: "wait_for_idle", ...route });
    expect(methodsOf(agent)).toEqual(["initialize", "session/new", "session/prompt"]);
    expect([(await next.status(route)).agentPid, await loggedText(next, route)]).toEqual([pid, "hello"]);
  },
);

test("a turn that ended while no daemon ran is whole, and the queue goes on", async () => {
  const { wire, agent, daemon, route } = await setUpLive();
  const script = [
    { stream: 1000 },
    { gate: "away" },
    { stream: 50_000, from: 1000 },
    { respond: true },
    { gate: "done" },
  ];
  await wire.call({ type: "prompt", ...route, message: agentScript(script) });
  await wire.call({ type: "prompt", ...route, message: "queued" });
  await agent.reached("away");
  await daemon.kill();
  agent.open("away");
  await agent.reached("done");
  const next = await reconnect(daemon, route);
  await next.call({ type: "wait_for_idle", ...route });
  expect((await loggedText(next, route)) === `OLD${numberedText(51_000)}queued`).toBe(true);
  expect(agent.starts()).toHaveLength(1);
});

test("an agent that answered and then exited while no daemon ran has its turn completed and its session lost", async () => {
  const { wire, agent, daemon, route } = await setUpLive();
  const command = {
    type: "prompt_and_wait",
    ...route,
    message: agentScript([{ gate: "g" }, { say: " bye" }, { respond: true }, { exit: 0 }]),
  };
  wire.request(command, "id").catch(() => {});
  const pid = await agent.reached("g");
  await daemon.kill();
  agent.open("g");
  await ended(pid);
  const next = await reconnect(daemon, route, wire.clientId);
  await next.call(command, "id");
  await expect.poll(async () => (await next.status(route)).state, { timeout: 60_000 }).toBe("lost");
  expect(await loggedText(next, route)).toBe("OLD bye");
});

test("an open permission outlives the daemon, under the same id", async () => {
  const { wire, daemon, route } = await setUpLive();
  await wire.call({ type: "prompt", ...route, message: agentScript([{ permission: {} }]) });
  const { request } = (await wire.event("permission_requested")).event;
  await daemon.kill();
  const next = await reconnect(daemon, route);
  expect((await next.status(route)).permissions).toEqual([request]);
  await next.call({ type: "answer_permission", ...route, requestId: request.requestId, answer: "allow" });
  await next.call({ type: "wait_for_idle", ...route });
  expect(await loggedText(next, route)).toBe("OLDallow");
});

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

test("an owned session is closed when its owner is gone, and one whose owner stays is not", async () => {
  const { wire, agent, daemon, route } = await setUpLive({ ownerGraceMs: 1 }, { lifecycle: "client_owned" });
  const stays = await Wire.connect(daemon.socketPath);
  const kept = await stays.open({ agent, lifecycle: "client_owned" });
  wire.socket.destroy();
  const cleanup = async (of) => (await stays.call({ type: "get_owned_session_cleanup", ...of })).status;
  await expect.poll(() => cleanup(route), { timeout: 60_000 }).toBe("settled");
  expect([isProcessRunning(agent.starts()[0]), await cleanup(kept.route)]).toEqual([false, "active"]);
});

test("ownership outlives the daemon: the owner goes on, and a session whose owner never returns is closed", async () => {
  const options = { ownerGraceMs: 600_000 };
  const { wire, agent, daemon, route } = await setUpLive(options, { lifecycle: "client_owned" });
  await daemon.kill();
  const next = await reconnect(daemon, route, wire.clientId);
  await next.call({ type: "prompt_and_wait", ...route, message: "still mine" });
  await daemon.kill();

  await using impatient = prepareTestDaemon({ home: daemon.home, ownerGraceMs: 1 });
  await impatient.start();
  await ended(agent.starts()[0]);
  expect((await (await Wire.connect(daemon.socketPath)).status(route)).state).toBe("closed");
});

test("a client that stops reading holds back no other, and later gets everything", async () => {
  const { wire, daemon, route } = await setUpLive();
  const stalled = await Wire.connect(daemon.socketPath);
  await stalled.attach(route);
  stalled.socket.pause();
  await wire.call({ type: "prompt_and_wait", ...route, message: agentScript([{ stream: 100_000 }]) });
  expect(textOf(wire.events) === `OLD${numberedText(100_000)}`).toBe(true);
  expect(stalled.events).toEqual([]);
  stalled.socket.resume();
  await stalled.event("turn_ended");
  expect(textOf(stalled.events) === numberedText(100_000)).toBe(true);
});

test("a daemon with a small heap serves far more than that past a client that has stopped reading", async () => {
  const { wire, daemon, route } = await setUpLive({ env: { NODE_OPTIONS: "--max-old-space-size=32" } });
  const stalled = await Wire.connect(daemon.socketPath);
  await stalled.attach(route);
  stalled.socket.pause();
  await wire.call({ type: "detach", ...route });
  const residentMiB = () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(daemon.pid)])) / 1024;
  const send100MiB = () =>
    wire.call({ type: "prompt_and_wait", ...route, message: agentScript(Array(1600).fill({ lineBytes: 65_536 })) });
  await send100MiB();
  const before = residentMiB();
  await send100MiB();
  await send100MiB();
  expect(residentMiB() - before).toBeLessThan(80);
});
