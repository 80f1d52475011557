import { attachSession, openSession, type PylonEvent, type PylonSession } from "@holdfast/pylon";
import { agentScript } from "@holdfast/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { CORRELATED, LIES, real, scripted, withhold } from "./rig.js";

const PLAIN = [CORRELATED, "acp_updates_v1"];

function watch(session: PylonSession) {
  onTestFinished(() => session.dispose());
  const events: PylonEvent[] = [];
  session.subscribe((event) => events.push(event));
  const next = (type: string) =>
    new Promise<PylonEvent>((resolve) => session.subscribe((event) => event.type === type && resolve(event)));
  return { session, events, next };
}

async function onReal() {
  const { daemon, agent } = await real();
  const options = { socketPath: daemon.socketPath, agent: { command: agent.command, args: agent.args } };
  return { daemon, agent, ...watch(await openSession(options)) };
}

async function onScripted(...withheld: string[]) {
  const rig = await scripted(...withheld);
  const remote = rig.daemon.addSession("a");
  return { ...rig, remote, ...watch(await attachSession("a", { socketPath: rig.daemon.socketPath })) };
}

describe("on a real daemon", () => {
  test("a prompt shows its phases, and the same id sends one", async () => {
    const { agent, session, events } = await onReal();
    const prompt = session.prompt("hi", { id: "click" });
    expect(session.prompt("hi", { id: "click" })).toBe(prompt);
    expect((await session.prompt("other", { id: "click" }).result).error?.code).toBe("correlation_id_conflict");
    expect(await prompt.result).toEqual({
      mode: "correlated",
      reason: null,
      outcome: "completed",
      text: "hi",
      error: null,
    });
    const phases = events.flatMap((event) => (event.type === "phase" && event.phase !== "queued" ? event.phase : []));
    expect(phases).toEqual(["owned", "delivered", "completed"]);
    expect(agent.prompts()).toEqual(["hi"]);
    expect((await session.messages()).map(({ role }) => role)).toEqual(["user", "assistant"]);
  });

  test.each(["SIGKILL", "SIGUSR2"] as const)(
    "a turn outlives the daemon's %s, with no gap or repeat",
    async (signal) => {
      const { daemon, agent, session, next } = await onReal();
      const prompt = session.prompt(agentScript([{ say: "before " }, { gate: "down" }, { say: "after" }]));
      await next("update");
      await daemon.kill(signal);
      agent.open("down");
      await daemon.start();
      expect(await prompt.result).toMatchObject({ outcome: "completed", text: "before after", error: null });
      expect(agent.prompts()).toHaveLength(1);
    },
  );

  test("a client that comes later answers a permission, and the first sees it close", async () => {
    const { daemon, session, next } = await onReal();
    const prompt = session.prompt(agentScript([{ permission: { title: "Delete it?" } }]));
    const { permission } = await next("permission");
    expect(permission).toMatchObject({ title: "Delete it?", promptId: prompt.id });
    const other = watch(await attachSession(session.id, { socketPath: daemon.socketPath })).session;
    await expect(other.answer(permission.id, "maybe")).rejects.toMatchObject({ code: "unknown_permission_option" });
    await other.answer(permission.id, "allow");
    expect((await prompt.result).text).toBe("allow");
    expect(session.permissions).toEqual([]);
  });

  test("a cancel withdraws a queued prompt, and stops a running one", async () => {
    const { agent, session } = await onReal();
    const running = session.prompt(agentScript([{ gate: "running" }]));
    await agent.reached("running");
    const queued = session.prompt("never");
    await expect.poll(() => queued.phase, { timeout: 60_000 }).toBe("queued");
    queued.cancel();
    expect((await queued.result).outcome).toBe("cancelled");
    expect(running.phase).toBe("delivered");
    running.cancel();
    expect((await running.result).outcome).toBe("cancelled");
    expect(agent.prompts()).toHaveLength(1);
  });
});

describe("the proof is asked for again", () => {
  test("after each reconnect", async () => {
    const { daemon, session, next, promptCommands } = await onScripted();
    const stopLying = LIES["offers and does not echo"](daemon);
    daemon.dropConnections();
    await next("status");
    expect(session.mode.mode).toBe("fallback");
    expect(await session.prompt("one").result).toMatchObject({ mode: "fallback", reason: "not_proved", text: "one" });
    stopLying();
    daemon.dropConnections();
    expect(await next("mode")).toMatchObject({ mode: "correlated" });
    expect(await session.prompt("two").result).toMatchObject({ mode: "correlated", text: "two" });
    expect(promptCommands()).toEqual(["prompt_and_wait", "submit_correlated_prompt"]);
  });

  test("after a replacement, which ends the old conversation's prompts", async () => {
    const { daemon, remote, session, next, events } = await onScripted();
    const held = daemon.hold("submit_correlated_prompt");
    const old = session.prompt("old");
    const submit = await held;
    remote.replace("fresh");
    expect(await next("mode")).toMatchObject({ mode: "correlated" });
    submit.release();
    expect(await old.result).toMatchObject({ outcome: "uncertain", error: { code: "session_replaced" } });
    expect(events).toContainEqual({ type: "reset", cause: "replaced" });
    expect((await session.prompt("new").result).text).toBe("new");
    expect(remote.prompts).toEqual(["new"]);
  });
});

describe("a prompt that may have been delivered is never sent again", () => {
  test.each([undefined, "update"] as const)("an ordinary one, after a drop (%s)", async (reason) => {
    const { daemon, session, promptCommands } = await onScripted(...PLAIN);
    const held = daemon.hold("prompt_and_wait");
    const prompt = session.prompt("once");
    await held;
    daemon.dropConnections(reason);
    expect(await prompt.result).toMatchObject({ mode: "fallback", outcome: "uncertain" });
    expect((await session.prompt("next").result).text).toBe("next");
    expect(promptCommands()).toHaveLength(2);
  });

  test.each([
    ["the daemon has no record of it", [], "prompt_unknown"],
    ["the next daemon has no proof", PLAIN, "capability_not_proved"],
  ])("a correlated one, when %s", async (_name, withheld, code) => {
    const { daemon, session, promptCommands } = await onScripted();
    daemon.intercept("submit_correlated_prompt", () => {
      withhold(daemon, ...withheld);
      daemon.dropConnections();
    });
    expect(await session.prompt("once").result).toMatchObject({ outcome: "uncertain", error: { code } });
    expect(promptCommands()).toEqual(["submit_correlated_prompt"]);
  });

  test.each([
    [false, { outcome: "uncertain", error: { code: "prompt_unknown" } }],
    [true, { outcome: "completed", text: "once", error: null }],
  ])("a correlated one that an update left unanswered (it ran: %s)", async (ran, result) => {
    const { daemon, session, promptCommands } = await onScripted();
    const held = daemon.hold("submit_correlated_prompt");
    const prompt = session.prompt("once");
    const submit = await held;
    daemon.dropConnections("update");
    if (ran) submit.run();
    expect(await prompt.result).toMatchObject(result);
    expect(promptCommands()).toEqual(["submit_correlated_prompt"]);
  });

  test("a correlated one that ran unseen, on a daemon without a log, says that its text is missing", async () => {
    const { daemon, remote, session } = await onScripted("acp_updates_v1");
    daemon.intercept("submit_correlated_prompt", (submit) => {
      daemon.dropConnections();
      submit.run();
    });
    expect(await session.prompt("once").result).toMatchObject({
      outcome: "completed",
      error: { code: "updates_dropped" },
    });
    expect(remote.prompts).toEqual(["once"]);
  });
});

test("a prompt that waits for a reconnect is not sent to a replacement", async () => {
  const { daemon, remote, session, next, promptCommands } = await onScripted();
  daemon.dropConnections();
  await next("status");
  remote.replace("fresh");
  expect(await session.prompt("for the old one").result).toMatchObject({
    outcome: "failed",
    error: { code: "session_replaced" },
  });
  expect(promptCommands()).toEqual([]);
});

test("a prompt made while a replacement suspends the proof does not fall back into it", async () => {
  const { daemon, remote, session, next, promptCommands } = await onScripted();
  const held = daemon.hold("get_prompt_lifecycles");
  remote.replace("fresh", { inline: true });
  const reconciling = await held;
  expect(await session.prompt("for the old one").result).toMatchObject({
    outcome: "failed",
    error: { code: "session_replaced" },
  });
  expect(promptCommands()).toEqual([]);
  reconciling.release();
  await next("mode");
  expect(await session.prompt("new").result).toMatchObject({ mode: "correlated", text: "new" });
});

test("a replacement in the middle of a reconnect is told once, and its prompts outlive the next reconnect", async () => {
  const { daemon, remote, session, next, events } = await onScripted();
  daemon.capabilities = [...daemon.capabilities, "session_control_v1"];
  const held = daemon.hold("get_session_status");
  daemon.dropConnections();
  const reading = await held;
  remote.replace("fresh");
  await next("reset");
  reading.respond({ permissions: [] });
  await next("status");
  daemon.dropConnections();
  await next("status");
  expect(await session.prompt("new").result).toMatchObject({ outcome: "completed", text: "new" });
  expect(events.filter(({ type }) => type === "reset")).toHaveLength(1);
});

test("an ordinary prompt waits for an idle session, and can be withdrawn until then", async () => {
  const { daemon, remote, session } = await onScripted(...PLAIN);
  const held = daemon.hold("wait_for_idle");
  const prompt = session.prompt("never");
  const waiting = await held;
  prompt.cancel();
  waiting.release();
  expect((await prompt.result).outcome).toBe("cancelled");
  await session.prompt("next").result;
  expect(remote.prompts).toEqual(["next"]);
});

test.each(["shutdown", "session"])("the %s's end is final", async (what) => {
  const { daemon, remote, session, next } = await onScripted();
  what === "shutdown" ? daemon.dropConnections("shutdown") : remote.close();
  expect(await next("status")).toMatchObject({ status: "closed" });
  expect((await session.prompt("late").result).outcome).toBe("failed");
});
