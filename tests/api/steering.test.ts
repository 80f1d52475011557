import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { all, olderRig, rig, textOf } from "./rig.js";

const HELD = agentScript([{ gate: "turn" }, { say: "done" }]);
const received = (agent, method) =>
  agent.records().flatMap(({ message }) => (message?.method === method ? [message.params] : []));

async function inTurn(options = { steering: true }) {
  const made = await rig(options);
  const session = await made.client.open({ name: "s", agent: made.agent });
  const turn = session.prompt(HELD);
  await made.agent.reached("turn");
  return { ...made, session, turn };
}

test("a steering message joins the running turn once, from any client, and is in its transcript", async () => {
  const { client, newClient, agent, session, turn } = await inTurn();
  expect(await session.steer("left ", { id: "m" })).toEqual({ status: "injected", duplicate: false });
  agent.open("turn");
  expect(await textOf(turn)).toBe("left done");

  const other = await (await newClient()).attach("s");
  expect(await other.steer("left ", { id: "m" })).toEqual({ status: "injected", duplicate: true });
  await expect(other.steer("right", { id: "m" })).rejects.toMatchObject({ code: "correlation_id_conflict" });
  await expect(other.steer("late")).rejects.toMatchObject({ code: "no_running_turn", mayHaveBeenDelivered: false });
  await expect(other.steer(" ")).rejects.toMatchObject({ code: "invalid_command", field: "message" });
  expect(received(agent, "_session/steering")).toMatchObject([
    { prompt: [{ text: "left " }], _meta: { steering: { idleBehavior: "promptRequired" } } },
  ]);
  const steers = (await all(client.transcript("s"))).filter(({ type }) => type === "steer");
  expect(steers).toMatchObject([{ steerId: "m", text: "left ", correlationId: turn.id }]);
  expect((await client.search("left ")).matches).toHaveLength(1);
});

test("an agent that does not offer steering is sent nothing", async () => {
  const { agent, session } = await inTurn({ steering: false });
  await expect(session.steer("x")).rejects.toMatchObject({ code: "steering_unsupported", mayHaveBeenDelivered: false });
  expect(received(agent, "_session/steering")).toEqual([]);
});

test("the caller learns what became of a message, also after its turn has ended", async () => {
  const { agent, session, turn } = await inTurn();
  const failure = (code, mayHaveBeenDelivered) => ({ code, mayHaveBeenDelivered });
  const cases = [
    [{ result: { outcome: "promptRequired" } }, failure("steering_too_late", false)],
    [{ result: { outcome: "startedNewTurn" } }, { status: "new_turn" }],
    [{ result: { outcome: "failed" } }, failure("steering_failed", true)],
    [{ result: null }, failure("steering_failed", true)],
    [{ error: { code: -32602 } }, failure("steering_failed", false)],
    [{ error: { code: -32603 } }, failure("steering_failed", true)],
  ];
  const results = cases.map(([step], index) =>
    session.steer(agentScript([{ gate: `at${index}` }, { gate: "answer" }, step])).catch((error) => error),
  );
  for (const index of cases.keys()) await agent.reached(`at${index}`);
  agent.open("turn");
  await turn.result;
  for (const gate of [...cases.map((_, index) => `at${index}`), "answer"]) agent.open(gate);
  expect(await Promise.all(results)).toMatchObject(cases.map(([, expected]) => expected));
});

test.for(["the agent dies", "a later turn ends"])("an unanswered message is in doubt once %s", async (how) => {
  const { agent, session } = await inTurn();
  const result = session.steer(agentScript([{ gate: "never" }])).catch((error) => error);
  await agent.reached("never");
  session.prompt(how === "the agent dies" ? agentScript([{ exit: 1 }]) : "next");
  agent.open("turn");
  expect(await result).toMatchObject({ code: "steering_failed", mayHaveBeenDelivered: true });
});

test("an interrupting prompt cancels the turn and goes ahead of the queue, also under the next daemon", async () => {
  const { client, agent, daemon } = await rig();
  const session = await client.open({ name: "s", agent });
  const first = session.prompt(agentScript([{ gate: "first" }]));
  await agent.reached("first");
  const queued = session.prompt("queued");
  await queued.admission;
  const urgent = session.prompt(HELD, { id: "urgent", interrupt: true });
  expect(await first.result).toMatchObject({ stopReason: "cancelled" });
  await agent.reached("turn");
  await daemon.kill();
  // The client starts the next daemon.
  const again = (await client.attach("s")).prompt(HELD, { id: "urgent", interrupt: true });
  expect(await again.admission).toMatchObject({ duplicate: true });
  agent.open("turn");
  expect([await textOf(urgent), await textOf(queued)]).toEqual(["done", "queued"]);
  expect(await textOf(session.prompt("idle", { interrupt: true }))).toBe("idle");
  const texts = received(agent, "session/prompt").map(({ prompt }) => prompt[0].text);
  expect(texts.slice(1)).toEqual([HELD, "queued", "idle"]);
  expect(received(agent, "session/cancel")).toHaveLength(1);
});

test("a daemon that offers no steering is sent neither a message nor an interrupt", async () => {
  const { older, agent, relay } = await olderRig(["steering_v1"]);
  const session = await older.open({ agent });
  relay.commands.length = 0;
  await expect(session.steer("x")).rejects.toMatchObject({ name: "CapabilityError" });
  await expect(session.prompt("x", { interrupt: true }).result).rejects.toMatchObject({ name: "CapabilityError" });
  expect(relay.commands.filter((type) => type !== "ack_result")).toEqual([]);
});
