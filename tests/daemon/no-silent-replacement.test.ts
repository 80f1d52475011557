import { agentScript, isProcessRunning } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { ended, methodsOf, reconnect, setUp, setUpLive, textOf, Wire } from "./wire.js";

const RESUMES = { agent: { capabilities: ["resume"] } };
const prompt = (route, message) => ({ type: "prompt_and_wait", ...route, message });
const state = (name) => (frame) => frame.event?.state === name;

const DEATHS = ["agentPid", "holderPid"].flatMap((victim) =>
  ["idle", "in mid-turn"].flatMap((when) => ["with a daemon", "without one"].map((watched) => [victim, when, watched])),
);

test.for(DEATHS)(
  "after %s is killed %s, %s, every prompt is refused until a restart",
  async ([victim, when, watched]) => {
    // It outlives its holder, so that the daemon has to end it.
    let { wire, agent, daemon, route } = await setUpLive({ agent: { capabilities: ["resume"], ignores: ["EOF"] } });
    const running = agentScript([{ permission: {}, answer: "unawaited" }, { gate: "g" }]);
    if (when === "in mid-turn") {
      await wire.call({ type: "prompt", ...route, message: running });
      await wire.call({ type: "prompt", ...route, message: "queued" });
      await wire.event("permission_requested");
      await agent.reached("g");
    }
    const status = await wire.status(route);
    if (watched === "without one") await daemon.kill();
    process.kill(status[victim], "SIGKILL");
    await ended(status[victim]);
    if (watched === "without one") wire = await reconnect(daemon, route);
    await wire.call({ type: "wait_for_idle", ...route });
    await expect.poll(async () => (await wire.status(route)).state, { timeout: 60_000 }).toBe("lost");

    for (let daemons = 0; daemons < 2; daemons++) {
      const { error, errorInfo } = await wire.request(prompt(route, "refused"));
      expect(errorInfo).toEqual({
        code: "session_lost",
        mayHaveBeenDelivered: false,
        storeRef: expect.stringMatching(/^[0-9a-f]{64}$/),
      });
      expect(error).toMatch(/Restart.*HOLDFAST_HOME/);
      await daemon.kill();
      wire = await reconnect(daemon, route);
    }
    expect(await wire.status(route)).toMatchObject({
      state: "lost",
      permissions: [],
      queuedPrompts: 0,
      failure: { code: "session_lost" },
    });
    const events = (await wire.log(route)).map(({ event }) => event);
    expect(textOf(events)).toBe("OLD");
    const failures = events.filter(({ outcome }) => outcome?.status === "failed");
    expect(failures.map(({ outcome }) => outcome.mayHaveBeenDelivered)).toEqual(when === "idle" ? [] : [true, false]);
    expect(agent.starts()).toEqual([status.agentPid]);

    await wire.call({ type: "restart_session", ...route });
    expect(isProcessRunning(status.agentPid)).toBe(false);
    await wire.call(prompt(route, "NEW"));
    expect(agent.prompts()).toEqual(when === "idle" ? ["OLD", "NEW"] : ["OLD", running, "NEW"]);
    expect(methodsOf(agent).filter((method) => method === "session/new")).toHaveLength(1);
  },
);

test("a prompt sent to a daemon that has only just adopted a dead agent is known not to be delivered", async () => {
  const { wire, daemon, route } = await setUpLive();
  const { agentPid } = await wire.status(route);
  await daemon.kill();
  process.kill(agentPid, "SIGKILL");
  await ended(agentPid);
  const { errorInfo } = await (await reconnect(daemon, route)).request(prompt(route, "refused"));
  expect(errorInfo).toMatchObject({ code: "session_lost", mayHaveBeenDelivered: false });
});

test("the first start is lazy, and happens once however many callers race", async () => {
  const { agent, daemon } = await setUp({ agent: { initialize: [{ gate: "g" }] } });
  const wires = await Promise.all(Array.from({ length: 12 }, () => Wire.connect(daemon.socketPath)));
  const opened = await Promise.all(wires.map((wire) => wire.open({ name: "shared", agent })));
  expect(await wires[0].status(opened[0].route)).toMatchObject({ state: "new", holderPid: null });

  const turns = wires.map((wire, index) => wire.call(prompt(opened[index].route, `p${index}`)));
  await agent.reached("g");
  agent.open("g");
  await Promise.all(turns);
  expect([agent.starts().length, new Set(agent.prompts()).size]).toEqual([1, 12]);
});

test("a lost session is still listed under its name, with its log, and opening it makes no other", async () => {
  const { wire, agent, route } = await setUpLive({}, { name: "work" });
  await wire.request(prompt(route, agentScript([{ stderr: "out of memory" }, { exit: 3 }])));
  const { session, created } = await wire.call({ type: "open_session", name: "work", cwd: "/", agent });
  expect({ created, ...session }).toMatchObject({
    created: false,
    ...route,
    state: "lost",
    stderrTail: "out of memory",
  });
  expect(session.failure.detail).toContain("status 3");
  expect((await wire.call({ type: "list" })).sessions).toMatchObject([route]);
  expect((await wire.call({ type: "get_messages", ...route })).messages).toHaveLength(4);
});

test("an agent that cannot restore is neither parked nor restarted, unless fresh", async () => {
  const { wire, agent, route } = await setUpLive();
  expect(await wire.refusal({ type: "park_session", ...route })).toBe("cannot_restore");
  expect(await wire.refusal({ type: "restart_session", ...route })).toBe("cannot_restore");
  await wire.request(prompt(route, agentScript([{ exit: 0 }])));
  expect(await wire.refusal({ type: "restart_session", ...route })).toBe("cannot_restore");
  expect([(await wire.status(route)).state, agent.starts().length]).toEqual(["lost", 1]);
});

test("a fresh restart shows the break, and a prompt for the old conversation never reaches the new one", async () => {
  const { wire, agent, route, conversation } = await setUpLive(RESUMES);
  const submit = (correlationId) => ({
    type: "submit_correlated_prompt",
    ...conversation,
    correlationId,
    message: correlationId,
  });
  agent.configure({ newSession: [{ gate: "g" }] });
  const restarted = wire.call({ type: "restart_session", ...route, fresh: true });
  await agent.reached("g");
  await wire.call(submit("during"));
  agent.open("g");
  const { sessionId } = await restarted;

  expect(await wire.refusal(submit("after"))).toBe("session_replaced");
  const replaced = wire.frames.find(({ type }) => type === "session_replaced");
  expect(sessionId).not.toBe(conversation.sessionId);
  expect(replaced).toMatchObject({ state: { sessionId }, snapshotFollows: true });
  const log = await wire.log(route);
  expect(log.find(({ correlationId }) => correlationId === "during").event.outcome.failure.code).toBe(
    "session_replaced",
  );
  expect(log.find(({ event }) => event.type === "conversation_replaced").cursor.generation).toBe(
    replaced.meta.cursor.generation,
  );
  expect(log[0].cursor.generation).not.toBe(replaced.meta.cursor.generation);
  expect([textOf(log.map(({ event }) => event)), agent.prompts()]).toEqual(["OLD", ["OLD"]]);
});

test("a parked session has no process, and its next prompt restores it", async () => {
  const { wire, agent, route } = await setUpLive(RESUMES);
  await wire.call({ type: "prompt", ...route, message: agentScript([{ wait: "cancel" }]) });
  expect(await wire.refusal({ type: "park_session", ...route })).toBe("session_busy");
  expect(await wire.refusal({ type: "restart_session", ...route })).toBe("session_busy");
  await wire.call({ type: "abort", ...route });
  await wire.call({ type: "wait_for_idle", ...route });

  expect(await wire.call({ type: "park_session", ...route })).toMatchObject({
    state: "parked",
    agentPid: null,
    holderPid: null,
  });
  expect(isProcessRunning(agent.starts()[0])).toBe(false);
  await wire.call(prompt(route, agentScript([{ report: "prompts" }])));
  expect(textOf(wire.events)).toContain('["OLD"');
});

test("a holder that is alive but silent is unreachable and never lost, and can be resumed or closed", async () => {
  let { wire, agent, daemon, route } = await setUpLive();
  const { holderPid, agentPid } = await wire.status(route);
  process.kill(holderPid, "SIGSTOP");
  await daemon.kill();
  wire = await reconnect(daemon, route);
  const isUnreachable = async () => (await wire.status(route)).unreachable;
  await expect.poll(isUnreachable, { timeout: 60_000 }).toBe(true);
  expect((await wire.status(route)).state).toBe("idle");
  expect(await wire.refusal(prompt(route, "refused"))).toBe("session_unreachable");

  process.kill(holderPid, "SIGCONT");
  await expect.poll(isUnreachable, { timeout: 60_000 }).toBe(false);
  await wire.call(prompt(route, "NEW"));
  process.kill(holderPid, "SIGSTOP");
  expect(await isUnreachable()).toBe(true);
  await wire.call({ type: "close_session", ...route });
  expect([agent.prompts(), isProcessRunning(agentPid), isProcessRunning(holderPid)]).toEqual([
    ["OLD", "NEW"],
    false,
    false,
  ]);
  expect(wire.frames.some(state("lost"))).toBe(false);
});

test("stopping all parks what can restore, closes the rest, and leaves no process", async () => {
  const { wire, agent, daemon, route } = await setUpLive(RESUMES);
  await wire.call({ type: "prompt", ...route, message: agentScript([{ gate: "g" }]) });
  await agent.reached("g");
  const shell = await wire.call({ type: "create" });
  const pids = [agent.starts()[0], (await wire.status(shell)).agentPid];
  await wire.call({ type: "stop_daemon", all: true });
  await wire.closed;
  expect(pids.filter(isProcessRunning)).toEqual([]);
  const { sessions } = await (await reconnect(daemon, route)).call({ type: "list_session_statuses" });
  expect(sessions.map((session) => session.state)).toEqual(["parked", "closed"]);
});

test("a holder that takes a prompt in silence is listed as unreachable", async () => {
  const { wire, route } = await setUpLive();
  process.kill((await wire.status(route)).holderPid, "SIGSTOP");
  await wire.call({ type: "prompt", ...route, message: "hello" });
  const listed = async () => (await wire.call({ type: "list_session_statuses" })).sessions[0].unreachable;
  await expect.poll(listed, { timeout: 30_000 }).toBe(true);
});
