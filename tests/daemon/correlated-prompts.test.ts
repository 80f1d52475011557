import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { CORRELATED, setUp, V7, Wire } from "./wire.js";

const submit = (conversation, correlationId, message) => ({
  type: "submit_correlated_prompt",
  ...conversation,
  correlationId,
  message,
});
const phasesOf = (wire, id) =>
  wire.frames
    .filter(({ lifecycle }) => lifecycle?.correlationId === id)
    .map(({ lifecycle }) => `${lifecycle.revision} ${lifecycle.phase} ${lifecycle.deliveryCrossed}`);

test("a prompt goes through its phases, and its events name it", async () => {
  const { wire, agent } = await setUp();
  const { route, conversation } = await wire.open({ agent }, [...V7, CORRELATED]);
  for (const id of ["a", "b"]) {
    await wire.call(submit(conversation, id, "hello"));
    await wire.call({ type: "wait_for_idle", ...route });
  }
  await wire.call({ type: "prompt_and_wait", ...route, message: "ordinary" });

  expect(phasesOf(wire, "a")).toEqual(["1 owned false", "2 queued false", "3 delivered true", "4 completed true"]);
  expect(phasesOf(wire, "b")).toEqual(["1 owned false", "2 delivered true", "3 completed true"]);
  const deltas = wire.frames.filter(({ event }) => event?.assistantMessageEvent?.delta);
  expect(deltas.map(({ attribution }) => attribution)).toEqual([
    { scope: "prompt", correlationId: "a" },
    { scope: "prompt", correlationId: "b" },
    { scope: "session" },
  ]);
  const { snapshot } = await wire.attach(route, [CORRELATED]);
  expect(snapshot.promptLifecycles).toEqual(await wire.call({ type: "get_prompt_lifecycles", ...conversation }));
  expect(snapshot.promptLifecycles.records.map(({ correlationId }) => correlationId)).toEqual(["a", "b"]);
});

test("an id runs once, whoever sends it again, and other text under it is a conflict", async () => {
  const { wire, agent, daemon } = await setUp();
  const { route, conversation } = await wire.open({ agent });
  const other = await Wire.connect(daemon.socketPath);
  await other.attach(route);
  const results = await Promise.all([wire, other].map((each) => each.call(submit(conversation, "k\0a", "once"))));
  expect(results.map(({ duplicate }) => duplicate).sort()).toEqual([false, true]);
  expect(results[0].cursor).toEqual(results[1].cursor);
  expect(await other.refusal(submit(conversation, "k\0a", "twice"))).toBe("correlation_id_conflict");
  expect((await other.call(submit(conversation, "k\0b", "another id"))).duplicate).toBe(false);
  await wire.call({ type: "wait_for_idle", ...route });
  expect(agent.prompts()).toEqual(["once", "another id"]);
});

test("an id that has left the list of lifecycles still never runs again", async () => {
  const { wire, agent } = await setUp();
  const { route, conversation } = await wire.open({ agent });
  await Promise.all(Array.from({ length: 140 }, (_, index) => wire.call(submit(conversation, `p${index}`, "x"))));
  await wire.call({ type: "wait_for_idle", ...route });
  const { records, expired } = await wire.call({ type: "get_prompt_lifecycles", ...conversation });
  expect([records.at(-1).correlationId, records.length, expired[0]]).toEqual([
    "p139",
    64,
    { correlationId: "p12", deliveryCrossed: true },
  ]);
  expect((await wire.call(submit(conversation, "p0", "x"))).duplicate).toBe(true);
});

test("only a prompt that waits can be cancelled", async () => {
  const { wire, agent } = await setUp();
  const { route, conversation } = await wire.open({ agent });
  const running = agentScript([{ gate: "g" }]);
  await wire.call(submit(conversation, "running", running));
  await wire.call(submit(conversation, "waiting", "never"));
  await agent.reached("g");
  const cancel = (correlationId) => wire.call({ type: "cancel_correlated_prompt", ...conversation, correlationId });
  expect(await cancel("waiting")).toMatchObject({
    status: "cancelled",
    ownershipCrossed: true,
    deliveryCrossed: false,
  });
  expect(await cancel("running")).toMatchObject({ status: "too_late", deliveryCrossed: true });
  expect(await cancel("other")).toEqual({ status: "unknown", ownershipCrossed: "unknown", deliveryCrossed: "unknown" });
  await wire.call({ type: "cancel_turn", ...route, correlationId: "waiting" });
  agent.open("g");
  await wire.call({ type: "wait_for_idle", ...route });
  expect(agent.prompts()).toEqual([running]);
  expect(wire.events.at(-1).outcome.stopReason).toBe("end_turn");
});

test("it is refused on a socket that did not negotiate it, and for another conversation", async () => {
  const { wire, agent } = await setUp();
  const { route, conversation } = await wire.open({ agent }, V7);
  expect(await wire.refusal(submit(conversation, "a", "x"))).toBe("capability_not_negotiated");
  await wire.attach(route);
  expect(await wire.refusal(submit({ ...route, sessionId: "older" }, "a", "x"))).toBe("session_replaced");
  expect(await wire.refusal(submit(conversation, "a".repeat(129), "x"))).toBe("invalid_command");
  expect(agent.starts()).toEqual([]);
});
