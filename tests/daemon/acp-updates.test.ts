import { agentScript, numberedText } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { setUp, textOf, Wire } from "./wire.js";

test("updates pass as they came, unknown kinds and fields included", async () => {
  const { wire, agent } = await setUp();
  const { route } = await wire.open({ agent });
  const updates = [
    { sessionUpdate: "from_the_future", nested: { list: [1, null] } },
    { sessionUpdate: "agent_message_chunk", content: { type: "text", text: "a\u2028\0\ud800" }, extra: true },
  ];
  await wire.call({ type: "prompt_and_wait", ...route, message: agentScript(updates.map((update) => ({ update }))) });
  expect(wire.events.flatMap((event) => event.updates ?? [])).toEqual(updates);
  expect((await wire.log(route)).flatMap(({ event }) => event.updates ?? [])).toEqual(updates);
});

test("an attach replays from a cursor inside a batch, and goes on live with no gap or repeat", async () => {
  const { wire, agent, daemon } = await setUp();
  const { route } = await wire.open({ agent });
  await wire.call({
    type: "prompt",
    ...route,
    message: agentScript([{ stream: 5000 }, { gate: "g" }, { stream: 5000, from: 5000 }]),
  });
  const { meta } = await wire.event("turn_started");
  await wire.next(({ event }) => event?.updates?.at(-1).content.text === numberedText(1, 4999));

  const late = await Wire.connect(daemon.socketPath);
  const resumeCursor = { ...meta.cursor, sequence: meta.sequence + 1234 };
  const { replay, snapshot } = await late.attach(route, undefined, { resumeCursor });
  agent.open("g");
  await late.event("turn_ended");
  expect([replay.status, snapshot.messages]).toEqual(["complete", []]);
  expect(textOf(late.events) === numberedText(10_000 - 1234, 1234)).toBe(true);
  expect(late.frames.slice(1, 4).map(({ type }) => type)).toEqual([
    "response",
    "session_snapshot_begin",
    "session_snapshot_end",
  ]);
});

test("a cursor that is not in the log replays nothing, and says so", async () => {
  const { wire, agent } = await setUp();
  const { route } = await wire.open({ agent });
  await wire.call({ type: "prompt_and_wait", ...route, message: "hello" });
  const { head } = await wire.call({ type: "read_log", ...route });
  for (const cursor of [
    { ...head, sequence: head.sequence + 1 },
    { generation: "other", sequence: 1 },
  ]) {
    expect((await wire.attach(route, undefined, { resumeCursor: cursor })).replay.status).toBe("unavailable");
    expect(await wire.refusal({ type: "read_log", ...route, after: cursor })).toBe("invalid_cursor");
  }
});

test("a closed session's log stays readable", async () => {
  const { wire, agent } = await setUp();
  const { route } = await wire.open({ agent });
  await wire.call({ type: "prompt_and_wait", ...route, message: "kept" });
  await wire.call({ type: "close_session", ...route });
  const events = (await wire.log(route)).map(({ event }) => event);
  expect(events).toEqual(wire.events);
  expect(events.map((event) => event.state ?? event.type)).toEqual([
    "starting",
    "idle",
    "turn_started",
    "acp_updates",
    "turn_ended",
    "closed",
  ]);
});
