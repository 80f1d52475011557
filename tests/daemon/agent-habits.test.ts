// What real agents have been seen to do to their hosts, and the right result for each.
import { agentScript, isProcessRunning } from "@holdfast/testkit";
import { describe, expect, test } from "vitest";
import { ended, reconnect, runTurn, setUp, setUpLive } from "./wire.js";

const grandchildrenOf = (agent) => agent.records().flatMap(({ type, pid }) => (type === "grandchild" ? [pid] : []));

describe("silence and stubbornness", () => {
  test("an ignored cancel shows in the status, the next prompt waits, and close still works", async () => {
    const { wire, agent, route } = await setUpLive();
    await wire.call({ type: "prompt", ...route, message: agentScript([{ ignoreCancel: true }, { gate: "g" }]) });
    const pid = await agent.reached("g");
    await wire.call({ type: "abort", ...route });
    await wire.call({ type: "prompt", ...route, message: "waits" });
    await agent.waitFor(({ message }) => message?.method === "session/cancel");
    expect(await wire.status(route)).toMatchObject({
      state: "busy",
      queuedPrompts: 1,
      cancelRequestedAt: expect.any(String),
    });
    await wire.call({ type: "close_session", ...route });
    expect([isProcessRunning(pid), agent.prompts().includes("waits")]).toEqual([false, false]);
  });

  test("no deadline applies to a turn, and the status shows its last output and its open permission", async () => {
    const { wire, agent, daemon, route } = await setUpLive({}, { name: "quiet" });
    await wire.call({ type: "open_session", name: "quiet", cwd: "/", startTimeoutMs: 1 });
    await wire.call({
      type: "prompt",
      ...route,
      message: agentScript([{ permission: {}, answer: "unawaited" }, { gate: "g" }]),
    });
    const { meta } = await wire.event("permission_requested");
    await daemon.kill();
    const next = await reconnect(daemon, route);
    expect(await next.status(route)).toMatchObject({ state: "busy", lastOutputAt: meta.emittedAt, permissions: [{}] });
    agent.open("g");
    expect((await next.event("turn_ended")).event.outcome.stopReason).toBe("end_turn");
  });

  test("a silent initialize leaves the session new, with no process", async () => {
    const { wire, agent } = await setUp({ agent: { initialize: [{ wait: "forever" }], ignores: ["EOF"] } });
    const { route } = await wire.open({ agent, startTimeoutMs: 500 });
    expect((await runTurn({ wire, route }, "hello")).errorInfo).toEqual({
      code: "agent_start_timeout",
      mayHaveBeenDelivered: false,
    });
    await expect.poll(() => wire.status(route), { timeout: 60_000 }).toMatchObject({ state: "new", holderPid: null });
    expect(agent.starts().filter(isProcessRunning)).toEqual([]);
  });

  test("a silent session/new blocks the session, and leaves no process", async () => {
    const { wire, agent, daemon } = await setUp({ agent: { newSession: [{ gate: "never" }], ignores: ["EOF"] } });
    const { route } = await wire.open({ agent, name: "slow" });
    await wire.call({ type: "prompt", ...route, message: "hello" });
    const pid = await agent.reached("never");
    // Shortened only now, so that a slow machine cannot time out at initialize instead.
    await wire.call({ type: "open_session", name: "slow", cwd: "/", startTimeoutMs: 1 });
    await daemon.kill();
    const next = await reconnect(daemon, route);
    await ended(pid);
    expect((await next.status(route)).state).toBe("blocked");
  });

  test("when it dies and a grandchild keeps its stdout, its output is drained and the turn fails as maybe delivered", async () => {
    const cast = await setUpLive();
    const { text, errorInfo } = await runTurn(cast, [
      { grandchild: "stubborn" },
      { say: "last words" },
      { exit: "SIGKILL" },
    ]);
    expect({ text, ...errorInfo }).toMatchObject({
      text: "last words",
      code: "session_lost",
      mayHaveBeenDelivered: true,
    });
    expect(grandchildrenOf(cast.agent).map(isProcessRunning)).toEqual([false]);
  });

  test("close ends a whole group that ignores EOF and SIGTERM", async () => {
    const cast = await setUpLive({ agent: { ignores: ["EOF", "SIGTERM"] } });
    await runTurn(cast, [{ grandchild: "stubborn" }]);
    await cast.wire.call({ type: "close_session", ...cast.route });
    expect([...cast.agent.starts(), ...grandchildrenOf(cast.agent)].map(isProcessRunning)).toEqual([false, false]);
  });
});

test("a demand for a login lists the ways to log in, and the prompt is never sent again", async () => {
  const authMethods = [{ id: "oauth", name: "Log in with a browser" }];
  const demand = { error: { code: -32000, message: "API key is missing." } };
  const { wire, agent } = await setUp({ agent: { authMethods, newSession: [demand] } });
  const cast = { wire, ...(await wire.open({ agent })) };
  const atStart = await runTurn(cast, "first");
  expect(atStart.errorInfo).toEqual({ code: "authentication_required", authMethods, mayHaveBeenDelivered: false });
  expect(await wire.status(cast.route)).toMatchObject({
    state: "new",
    failure: { detail: expect.stringContaining("API key is missing.") },
  });

  agent.configure({ authMethods });
  const inTurn = await runTurn(cast, [demand]);
  expect(inTurn.errorInfo).toEqual({ code: "authentication_required", authMethods, mayHaveBeenDelivered: true });
  await runTurn(cast, "last");
  expect(agent.prompts()).toEqual([agentScript([demand]), "last"]);
});

test("an agent that could not read the prompt fails the turn", async () => {
  const { wire, route } = await setUpLive();
  const stdout = '{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"Parse error"}}\n';
  expect((await runTurn({ wire, route }, [{ stdout }, { wait: "forever" }])).errorInfo?.code).toBe("agent_error");
});

test("an agent that closes its stdout and lives on is ended", async () => {
  const { wire, agent } = await setUp();
  const wrapper = { command: "sh", args: ["-c", '"$@"; exec sleep 600 >&-', "sh", agent.command, ...agent.args] };
  const { route } = await wire.open({ agent: wrapper });
  expect((await runTurn({ wire, route }, [{ exit: 1 }])).errorInfo?.code).toBe("session_lost");
});
