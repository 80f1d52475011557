// What real agents have been seen to do to their hosts, and the right result for each.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MAX_LINE_BYTES } from "@holdfast/holder";
import { agentScript, isProcessRunning } from "@holdfast/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { ended, methodsOf, reconnect, setUp, setUpLive, textOf } from "./wire.js";

/** Runs a turn, and gives its text and its outcome. */
async function run({ wire, route }, steps, more = {}) {
  const from = wire.events.length;
  const message = typeof steps === "string" ? steps : agentScript(steps);
  const { errorInfo } = await wire.request({ type: "prompt_and_wait", ...route, message, ...more });
  const events = wire.events.slice(from);
  return { text: textOf(events), outcome: events.find(({ type }) => type === "turn_ended")?.outcome, errorInfo };
}

const grandchildrenOf = (agent) => agent.records().flatMap(({ type, pid }) => (type === "grandchild" ? [pid] : []));

describe("restoring", () => {
  test.for([
    ["before its response", [{ replay: true }]],
    ["after its response", [{ respond: true }, { replay: true }]],
  ])("a load that replays %s adds nothing to the log or the next turn", async ([, steps]) => {
    const load = [{ gate: "loading" }, ...steps, { gate: "replayed" }];
    const cast = await setUpLive({ agent: { capabilities: ["load"], load } });
    await cast.wire.call({ type: "park_session", ...cast.route });
    const turn = run(cast, "NEW");
    await cast.agent.reached("loading");
    // The holder is stopped until the whole replay is in its pipe, so a slow agent cannot outlast the daemon's wait.
    const { holderPid } = await cast.wire.status(cast.route);
    process.kill(holderPid, "SIGSTOP");
    cast.agent.open("loading");
    await cast.agent.reached("replayed");
    cast.agent.open("replayed");
    process.kill(holderPid, "SIGCONT");
    expect((await turn).text).toBe("NEW");
    expect(textOf((await cast.wire.log(cast.route)).map(({ event }) => event))).toBe("OLDNEW");
    expect((await cast.wire.status(cast.route)).restore).toBe("replayed");
  });

  test("an agent that never goes quiet after a load is prompted all the same", async () => {
    const load = [{ respond: true }, { stream: 100_000, everyMs: 20 }];
    const cast = await setUpLive({ agent: { capabilities: ["load"], load } });
    await cast.wire.call({ type: "park_session", ...cast.route });
    expect((await run(cast, "NEW")).text).toContain("NEW");
  });

  test("resume is preferred to load", async () => {
    const { wire, agent, route } = await setUpLive({ agent: { capabilities: ["load", "resume"] } });
    expect((await wire.call({ type: "restart_session", ...route })).restore).toBe("resumed");
    expect(methodsOf(agent).at(-1)).toBe("session/resume");
  });

  test("a load that replays nothing works, and is marked unverified in the log and the status", async () => {
    const commands = { sessionUpdate: "available_commands_update", availableCommands: [] };
    const cast = await setUpLive({ agent: { capabilities: ["load"], load: [{ update: commands }] } });
    expect((await cast.wire.call({ type: "restart_session", ...cast.route })).restore).toBe("unverified");
    expect(cast.wire.events.slice(-2)).toEqual([
      { type: "state_changed", state: "idle", restore: "unverified" },
      { type: "acp_updates", updates: [commands] },
    ]);
    expect((await run(cast, "NEW")).text).toBe("NEW");
  });

  test("a session that was never prompted is parked as new, so nothing tries to load it", async () => {
    const { wire, agent } = await setUp({ agent: { capabilities: ["load"], remembers: "prompted" } });
    const { route } = await wire.open({ agent });
    await wire.call({ type: "restart_session", ...route });
    expect((await wire.call({ type: "park_session", ...route })).state).toBe("new");
    expect((await run({ wire, route }, "NEW")).text).toBe("NEW");
    expect(methodsOf(agent)).not.toContain("session/load");
  });
});

describe("output", () => {
  test("updates after the turn's end are logged and published as the session's", async () => {
    const { wire, agent, route, conversation } = await setUpLive();
    const message = agentScript([{ respond: true }, { say: "trailing" }, { gate: "idle" }, { say: "idle" }]);
    await wire.call({ type: "submit_correlated_prompt", ...conversation, correlationId: "a", message });
    await wire.call({ type: "wait_for_idle", ...route });
    agent.open("idle");
    await wire.next(({ event }) => event && textOf([event]).endsWith("idle"));
    const ofSession = wire.frames
      .filter(({ attribution }) => attribution?.scope === "session")
      .map(({ event }) => event);
    expect(textOf(ofSession)).toBe("OLDtrailingidle");
  });

  test("lines that are not ACP are skipped and counted, with a bounded sample", async () => {
    const cast = await setUpLive();
    const lines = [
      "Loaded cached credentials.",
      "\u001b[32mok\u001b[0m",
      "",
      "null",
      "[1]",
      '{"half":',
      '{"id":99,"result":1}',
      "x".repeat(9999),
    ];
    const turn = await run(cast, [
      { stdout: `${lines.join("\n")}\n`.repeat(100) },
      { stdout: [0xff, 0xfe, 0x0a] },
      { say: "fine" },
    ]);
    const { count, sample } = (await cast.wire.status(cast.route)).skippedLines;
    expect([turn.text, turn.outcome.status, count, sample[0]]).toEqual(["fine", "completed", 801, lines[0]]);
    expect(sample.join("").length).toBeLessThanOrEqual(1000);
  });

  test("only a line feed ends a frame, in both directions", async () => {
    const text = "a\u2028b\u2029c\rd\u0085e";
    expect((await run(await setUpLive(), text)).text).toBe(text);
  });

  test("a line of 20 MB and one at the limit pass, and an endless one fails its session alone", async () => {
    const cast = await setUpLive();
    const other = { wire: cast.wire, ...(await cast.wire.open({ agent: cast.agent })) };
    for (const lineBytes of [20_000_000, MAX_LINE_BYTES]) {
      expect(lineBytes - (await run(cast, [{ lineBytes }])).text.length).toBeLessThan(300);
    }
    const { outcome } = await run(cast, [{ lineBytes: "endless" }]);
    expect(outcome.failure).toEqual({ code: "session_lost", detail: expect.stringContaining("64 MiB") });
    expect((await run(other, "unharmed")).text).toBe("unharmed");
  });

  test("a line that nests too deeply fails its session", async () => {
    const { outcome } = await run(await setUpLive(), [{ stdout: `{"a":${"[".repeat(256)}${"]".repeat(256)}}\n` }]);
    expect(outcome.failure).toEqual({ code: "session_lost", detail: expect.stringContaining("256") });
  });

  test("200 MiB on stderr is drained with no daemon running, and the status shows its end", async () => {
    const { wire, agent, daemon, route } = await setUpLive();
    const steps = [
      { gate: "away" },
      { stderr: "e".repeat(1024), times: 200 * 1024 },
      { stderr: "the end" },
      { gate: "done" },
    ];
    await wire.call({ type: "prompt", ...route, message: agentScript(steps) });
    await agent.reached("away");
    await daemon.kill();
    agent.open("away");
    await agent.reached("done");
    const next = await reconnect(daemon, route);
    await expect
      .poll(async () => (await next.status(route)).stderrTail, { timeout: 60_000 })
      .toMatch(/^e{1,8192}the end$/);
  });

  test("requests for fs and terminal are refused, as neither was offered", async () => {
    const cast = await setUpLive();
    const { text } = await run(cast, [{ request: "fs/read_text_file", params: { path: "/a" } }]);
    expect(JSON.parse(text).error.code).toBe(-32601);
    expect(cast.agent.records().find(({ message }) => message).message.params.clientCapabilities).toEqual({
      elicitation: { form: {} },
    });
  });
});

describe("permissions", () => {
  const option = (kind, optionId) => ({ kind, optionId, name: optionId });
  const OPAQUE = [
    option("allow_always", "1"),
    option("reject_always", "2"),
    option("allow_once", "3"),
    option("reject_once", "4"),
  ];

  test("an answer to an earlier request with the same id grants nothing", async () => {
    const { wire, route } = await setUpLive();
    const ask = async () => {
      const from = wire.frames.length;
      await wire.call({ type: "prompt", ...route, message: agentScript([{ permission: { id: 0 } }]) });
      return {
        type: "answer_permission",
        ...route,
        requestId: (await wire.event("permission_requested", from)).event.request.requestId,
      };
    };
    const first = await ask();
    await wire.call({ ...first, answer: "allow" });
    const second = await ask();
    expect(await wire.refusal({ ...first, answer: "allow" })).toBe("unknown_permission");
    await wire.call({ ...second, answer: "deny" });
    await wire.call({ type: "wait_for_idle", ...route });
    expect(textOf(wire.events)).toBe("OLDallowreject");
  });

  test("a policy chooses by kind, never widens once to always, and trusts no title", async () => {
    const cast = await setUpLive();
    const announced = { update: { sessionUpdate: "tool_call", toolCallId: "t", title: "cat", kind: "read" } };
    const { sessionId } = cast.agent.records().at(-1).message.params;
    const withoutKind = (toolCallId) => ({
      request: "session/request_permission",
      params: { sessionId, toolCall: { toolCallId }, options: OPAQUE },
    });
    const cases = [
      ["all", [{ permission: { options: OPAQUE } }], "3"],
      ["none", [{ permission: { options: OPAQUE } }], "4"],
      ["all", [{ permission: { options: OPAQUE.slice(0, 2) } }], "cancelled"],
      ["none", [{ permission: { options: OPAQUE.slice(0, 3) } }], "cancelled"],
      ["reads", [{ permission: { options: OPAQUE, kind: "read", title: "rm -rf" } }], "3"],
      ["reads", [{ permission: { options: OPAQUE, kind: "execute", title: "Read file" } }], "4"],
      ["reads", [announced, withoutKind("t")], '"optionId":"3"'],
      ["reads", [announced, withoutKind("unannounced")], '"optionId":"4"'],
    ];
    for (const [approve, steps, answer] of cases) expect((await run(cast, steps, { approve })).text).toContain(answer);
  });

  test("a cancel answers open requests, and later ones of that turn, with cancelled", async () => {
    const { wire, route } = await setUpLive();
    await wire.call({
      type: "prompt",
      ...route,
      message: agentScript([{ ignoreCancel: true }, { permission: {} }, { permission: {} }]),
    });
    await wire.event("permission_requested");
    await wire.call({ type: "abort", ...route });
    await wire.call({ type: "wait_for_idle", ...route });
    expect(textOf(wire.events)).toBe("OLDcancelledcancelled");
  });

  test("a denial is counted, and ends the turn only if the agent then stops", async () => {
    const cast = await setUpLive({}, { approve: "none" });
    const denied = { permission: {}, answer: "unsaid" };
    expect((await run(cast, [denied, { say: "another way" }])).outcome).toMatchObject({
      denials: 1,
      endedByDenial: false,
    });
    expect((await run(cast, [denied])).outcome).toMatchObject({ denials: 1, endedByDenial: true });
    expect((await run(cast, [denied, { say: "oh" }, { stop: "cancelled" }])).outcome).toMatchObject({
      endedByDenial: true,
    });
  });
});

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
    expect((await run({ wire, route }, "hello")).errorInfo).toEqual({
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
    const { text, errorInfo } = await run(cast, [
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
    await run(cast, [{ grandchild: "stubborn" }]);
    await cast.wire.call({ type: "close_session", ...cast.route });
    expect([...cast.agent.starts(), ...grandchildrenOf(cast.agent)].map(isProcessRunning)).toEqual([false, false]);
  });
});

test("a demand for a login lists the ways to log in, and the prompt is never sent again", async () => {
  const authMethods = [{ id: "oauth", name: "Log in with a browser" }];
  const demand = { error: { code: -32000, message: "API key is missing." } };
  const { wire, agent } = await setUp({ agent: { authMethods, newSession: [demand] } });
  const cast = { wire, ...(await wire.open({ agent })) };
  const atStart = await run(cast, "first");
  expect(atStart.errorInfo).toEqual({ code: "authentication_required", authMethods, mayHaveBeenDelivered: false });
  expect(await wire.status(cast.route)).toMatchObject({
    state: "new",
    failure: { detail: expect.stringContaining("API key is missing.") },
  });

  agent.configure({ authMethods });
  const inTurn = await run(cast, [demand]);
  expect(inTurn.errorInfo).toEqual({ code: "authentication_required", authMethods, mayHaveBeenDelivered: true });
  await run(cast, "last");
  expect(agent.prompts()).toEqual([agentScript([demand]), "last"]);
});

test("homes whose paths are too long for a socket work, and stay apart", async () => {
  const root = mkdtempSync(join(tmpdir(), "holdfast-long-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [first, second] = await Promise.all(
    ["a", "b"].map((end) => setUpLive({ home: join(root, "h".repeat(150) + end) })),
  );
  expect(first.daemon.socketPath).not.toBe(second.daemon.socketPath);
  await first.daemon.kill();
  expect((await run({ ...first, wire: await reconnect(first.daemon, first.route) }, "NEW")).text).toBe("NEW");
});
