import { tmpdir } from "node:os";
import { agentScript, isProcessRunning, numberedText } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { CORRELATED, ENV, PROTOCOL, setUp, V7, Wire } from "./wire.js";

const step = (event) => event.assistantMessageEvent?.type ?? event.type;
const deltasOf = (events) => events.map((event) => event.assistantMessageEvent?.delta ?? "").join("");

test("a turn has Prime's events, numbered without a gap, before prompt_and_wait answers", async () => {
  const { wire, agent } = await setUp();
  const { route } = await wire.open({ agent }, V7);
  await wire.call({ type: "prompt_and_wait", ...route, message: agentScript([{ stream: 2 }]) });

  expect(wire.hello.protocol).toEqual(PROTOCOL);
  expect(wire.events.map(step).join(" ")).toBe(
    "agent_start turn_start message_start message_end message_start text_start text_delta text_delta text_end message_end turn_end agent_end",
  );
  expect(wire.events.at(-2).message).toMatchObject({
    stopReason: "stop",
    content: [{ type: "text", text: numberedText(2) }],
  });
  const frames = wire.frames.filter((frame) => frame.type === "session_event");
  expect(frames.map(({ meta }) => meta.sequence)).toEqual(frames.map((_, index) => index + 1));
  expect(JSON.stringify(wire.frames.slice(1))).not.toMatch(/attribution|prompt_lifecycle|promptLifecycles/);
});

test("create starts the shell agent at once, with its launchEnv and not the daemon's", async () => {
  const { wire } = await setUp({ env: { ...ENV, WHOSE: "daemon", ONLY_DAEMON: "yes" } });
  const { activeSessionId } = await wire.call({
    type: "create",
    config: { cwd: "/" },
    launchEnv: { ...ENV, WHOSE: "client" },
  });
  expect(await wire.status({ activeSessionId })).toMatchObject({ state: "idle", agentPid: expect.any(Number) });
  await wire.call({ type: "prompt_and_wait", activeSessionId, message: 'echo "$WHOSE $ONLY_DAEMON $PWD"' });
  const { messages } = await wire.call({ type: "get_messages", activeSessionId });
  expect(messages[1].content).toEqual([{ type: "text", text: "client  /\n" }]);
});

test("only a create without an environment gets the daemon's", async () => {
  const { wire } = await setUp({ env: { ...ENV, WHOSE: "daemon" } });
  const { session } = await wire.call({ type: "open_session", cwd: tmpdir() });
  expect(await wire.refusal({ type: "prompt", activeSessionId: session.activeSessionId, message: "" })).toBe(
    "environment_required",
  );

  const { activeSessionId } = await wire.call({ type: "create" });
  await wire.call({ type: "prompt_and_wait", activeSessionId, message: "printf $WHOSE" });
  expect((await wire.call({ type: "get_session_context", activeSessionId })).context.messages[1].content[0].text).toBe(
    "daemon",
  );
});

test("the echo holds only what was both requested and offered", async () => {
  const { wire } = await setUp();
  const { route } = await wire.open();
  const result = await wire.attach(route, ["attach_snapshot", "time_travel", CORRELATED, CORRELATED], {
    supportsExtensionUi: true,
  });
  expect(result.client).toEqual({ id: "attacher", capabilities: ["attach_snapshot", CORRELATED] });
  expect(result.snapshotStream).toBeUndefined();
});

test("an attach in mid-turn has the text so far in its snapshot, and the rest as deltas", async () => {
  const { wire, agent, daemon } = await setUp();
  const { route } = await wire.open({ agent }, V7);
  await wire.call({
    type: "prompt",
    ...route,
    message: agentScript([{ say: "first " }, { gate: "g" }, { say: "second" }]),
  });
  await wire.next((frame) => frame.event?.assistantMessageEvent?.delta);

  const late = await Wire.connect(daemon.socketPath);
  const { snapshot } = await late.attach(route, ["attach_snapshot"]);
  agent.open("g");
  await late.call({ type: "wait_for_idle", ...route });
  expect(snapshot.summary.streamingMessage.content).toEqual([{ type: "text", text: "first " }]);
  expect(deltasOf(late.events)).toBe("second");
  expect(late.events.at(-1).messages[1].content).toEqual([{ type: "text", text: "first second" }]);
});

test("a long message reaches a v7 client whole, and a long transcript comes in chunks", async () => {
  const { wire, agent, daemon } = await setUp();
  const { route } = await wire.open({ agent }, V7);
  for (let turn = 0; turn < 3; turn++)
    await wire.call({ type: "prompt_and_wait", ...route, message: agentScript([{ stream: 40_000 }]) });
  expect(deltasOf(wire.events) === numberedText(40_000).repeat(3)).toBe(true);

  const late = await Wire.connect(daemon.socketPath);
  const { snapshotStream } = await late.attach(route, V7);
  const end = await late.next((frame) => frame.type === "session_snapshot_end");
  const chunks = late.frames.filter((frame) => frame.type === "session_snapshot_chunk");
  expect([snapshotStream.messageCount, end.chunkCount, chunks.flatMap((chunk) => chunk.messages).length]).toEqual([
    6, 3, 6,
  ]);
});

test("abort ends the running turn, and the queue goes on", async () => {
  const { wire, agent } = await setUp();
  const { route } = await wire.open({ agent }, V7);
  await wire.call({ type: "prompt", ...route, message: agentScript([{ gate: "never" }]) });
  await wire.call({ type: "follow_up", ...route, message: "next" });
  expect(await wire.refusal({ type: "prompt", ...route, message: "now", queueIfBusy: false })).toBe("session_busy");
  await agent.reached("never");
  await wire.call({ type: "abort", ...route });
  await wire.call({ type: "wait_for_idle", ...route });
  expect(wire.events.filter(({ type }) => type === "turn_end").map(({ message }) => message.stopReason)).toEqual([
    "aborted",
    "stop",
  ]);
});

test("reattach moves the socket's events to the target", async () => {
  const { wire, agent } = await setUp();
  const { route } = await wire.open({ agent }, V7);
  const { session } = await wire.call({ type: "open_session", cwd: tmpdir(), agent });
  const from = wire.frames.length;
  await wire.call({ type: "reattach", ...route, targetActiveSessionId: session.activeSessionId, capabilities: V7 });
  await wire.call({ type: "prompt_and_wait", ...route, message: "unheard" });
  expect(wire.frames.slice(from).map((frame) => frame.purpose ?? frame.type)).toEqual([
    "response",
    "session_detached",
    "replacement",
    "session_snapshot_end",
    "response",
  ]);
});

test("kill says session_closed, and answers once the agent is gone", async () => {
  const { wire, agent } = await setUp();
  const { route } = await wire.open({ agent }, V7);
  await wire.call({ type: "prompt_and_wait", ...route, message: "hello" });
  await wire.call({ type: "kill", ...route });
  expect(isProcessRunning(agent.starts()[0])).toBe(false);
  expect(wire.frames.at(-2)).toMatchObject({ type: "session_closed", reason: "killed" });
  expect(await wire.call({ type: "list" })).toEqual({ sessions: [] });
  expect(await wire.refusal({ type: "prompt", ...route, message: "again" })).toBe("session_closed");
  expect(await wire.refusal({ type: "attach", ...route })).toBe("session_closed");
});

test("a permission is a select, also for a client that attaches later, and options of one name stay apart", async () => {
  const { wire, agent, daemon } = await setUp();
  const { route } = await wire.open({ agent }, V7);
  const options = [
    { optionId: "a", name: "OK", kind: "allow_always" },
    { optionId: "b", name: "OK", kind: "reject_once" },
  ];
  await wire.call({ type: "prompt", ...route, message: agentScript([{ permission: { options } }]) });
  const other = await Wire.connect(daemon.socketPath);
  await other.attach(route, [...V7, "extension_ui"]);
  await other.next((frame) => frame.type === "extension_ui_request");

  const late = await Wire.connect(daemon.socketPath);
  await late.attach(route, V7, { supportsExtensionUi: true });
  const { id, method, payload } = await late.next((frame) => frame.type === "extension_ui_request");
  const answer = { type: "extension_ui_response", ...route, requestId: id, response: { value: payload.options[1] } };
  await late.call(answer);
  expect(await other.refusal(answer)).toBe("unknown_permission");
  await wire.call({ type: "wait_for_idle", ...route });
  expect([method, deltasOf(wire.events)]).toEqual(["select", "b"]);
  expect(wire.frames.some((frame) => frame.type === "extension_ui_request")).toBe(false);
});

test("a resend gets the first result and runs nothing, also after an acknowledgement and a crash", async () => {
  const { wire, agent, daemon } = await setUp();
  const { route } = await wire.open({ agent }, V7);
  const prompt = { type: "prompt_and_wait", ...route, message: "once" };
  await wire.call(prompt, "p");
  const created = await wire.call({ type: "create", name: "made" }, "c");
  wire.request({ type: "ack_result", commandId: "p" }).catch(() => {});
  await wire.call({ type: "list" });
  await daemon.kill();
  await daemon.start();

  const again = await Wire.connect(daemon.socketPath, wire.clientId);
  await again.call(prompt, "p");
  expect((await again.call({ type: "create", name: "made" }, "c")).activeSessionId).toBe(created.activeSessionId);
  expect(await again.refusal({ ...prompt, message: "other" }, "p")).toBe("command_id_conflict");
  await again.call({ ...prompt, message: "last" });
  expect(agent.prompts()).toEqual(["once", "last"]);
});

test("shutdown tells every client, and leaves the agent running", async () => {
  const { wire, agent, daemon } = await setUp();
  const { route } = await wire.open({ agent }, V7);
  await wire.call({ type: "prompt_and_wait", ...route, message: "hello" });
  await (await Wire.connect(daemon.socketPath)).call({ type: "shutdown" });
  await wire.closed;
  expect(wire.frames.at(-1)).toEqual({ type: "daemon_closing", reason: "shutdown" });
  expect(isProcessRunning(agent.starts()[0])).toBe(true);
});

test("only a slim attach leaves out the copies of the summary and messages", async () => {
  const { wire, agent } = await setUp();
  const { route } = await wire.open({ agent }, V7);
  await wire.call({ type: "prompt_and_wait", ...route, message: "hello" });
  const full = await wire.attach(route, ["attach_snapshot"]);
  expect([full.state, full.messages]).toEqual([full.snapshot.summary, full.snapshot.messages]);
  const slim = await wire.attach(route, ["attach_snapshot", "slim_attach"]);
  expect([slim.state, slim.messages, slim.snapshot.messages.length]).toEqual([undefined, undefined, 2]);
});
