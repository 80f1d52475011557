import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { editStore } from "../cli/edit-store.js";
import { asks, decisions } from "./permission-steps.js";
import { olderRig, rig } from "./rig.js";

const tool = (toolCallId, status = "pending", sessionUpdate = "tool_call") => ({
  update: { sessionUpdate, toolCallId, title: "A tool", status },
});
const ends = (toolCallId) => tool(toolCallId, "completed", "tool_call_update");
const costs = (amount, currency = "USD") => ({
  update: { sessionUpdate: "usage_update", used: 1, size: 2, cost: { amount, currency } },
});
const CANCEL = { wait: "cancel" } as const;

test("limits hold with no client and through a killed daemon, and a tool past the limit is not allowed", async () => {
  const { client, newClient, agent, daemon } = await rig();
  const session = await client.open({ name: "s", agent, approve: "all" });
  const first = [tool("a"), asks({ toolCallId: "a" }), { gate: "killed" }, tool("a"), ends("a")];
  const second = [asks({ toolCallId: "a" }), tool("a"), ends("a")];
  const script = agentScript([...first, ...second, { ignoreCancel: true }, asks({ toolCallId: "c" })]);
  await session.prompt(script, { id: "tools", limits: { maxToolCalls: 2 } }).admission;
  await session.prompt(agentScript([CANCEL]), { limits: { maxTimeMs: 50 } }).admission;
  await agent.reached("killed");
  await client.dispose();
  await daemon.kill();
  agent.open("killed");
  await daemon.start();

  const next = await newClient();
  const { lastTurn } = await next.waitForIdle("s");
  expect(lastTurn.outcome).toMatchObject({ stopReason: "cancelled", limit: { name: "maxTimeMs", max: 50 } });
  expect(await (await next.open({ name: "s" })).prompt(script, { id: "tools" }).result).toMatchObject({
    stopReason: "cancelled",
    limit: { name: "maxToolCalls", max: 2, used: 3 },
  });
  expect(await decisions(next, "s")).toEqual(["allowed by policy", "allowed by policy", "cancelled by daemon"]);

  const limits = [];
  for await (const event of next.watch()) {
    if (event.type === "turn_ended" && limits.push(event.outcome.limit?.name) === 2) break;
  }
  expect(limits).toEqual(["maxToolCalls", "maxTimeMs"]);
});

test("a turn that went through a rollback says that its limits did not hold all along", async () => {
  const { client, newClient, agent, daemon } = await rig();
  const session = await client.open({ name: "s", agent });
  await session.prompt(agentScript([{ gate: "back" }]), { limits: { maxToolCalls: 1 } }).admission;
  await agent.reached("back");
  await client.dispose();
  await daemon.kill();
  // This is the trace that 0.2.0 leaves by opening the store.
  editStore(daemon.home, "UPDATE meta SET value = value + 1 WHERE key = 'epoch'");
  await daemon.start();
  agent.open("back");
  const { lastTurn } = await (await newClient()).waitForIdle("s");
  expect(lastTurn.outcome.limitWarning).toContain("not held for the whole turn");
});

test("a cost limit counts this turn alone, and says when it could not hold", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ name: "s", agent });
  const run = async (steps, limits = {}) => {
    const turn = session.prompt(agentScript(steps), { limits: { maxCost: 0.3, ...limits } });
    const { limit, limitWarning } = await turn.result;
    return [limit?.used, limitWarning];
  };
  const work = { say: "x" };
  expect(await run([costs(0.1), work])).toEqual([undefined, undefined]);
  expect(await run([costs(0.2), work, costs(0.4)])).toEqual([undefined, undefined]);
  expect(await run([costs(0.9), CANCEL])).toEqual([0.5, undefined]);
  expect(await run([costs(0.9), work, costs(1)])).toEqual([
    undefined,
    expect.stringContaining("only at the turn's end"),
  ]);
  expect(await run([work])).toEqual([undefined, expect.stringContaining("no cost")]);
  expect(await run([costs(500, "JPY"), work])).toEqual([undefined, expect.stringContaining("JPY")]);
  expect(await run([costs(501, "JPY"), CANCEL], { currency: "JPY" })).toEqual([1, undefined]);

  for (const limits of [{ maxCosts: 1 }, { maxCost: 0 }, { maxToolCalls: 1.5 }, { maxTimeMs: Number.NaN }]) {
    await expect(session.prompt("x", { limits }).result).rejects.toMatchObject({ code: "invalid_command" });
  }
});

test("a daemon that keeps no limits is sent no prompt that has any", async () => {
  const { older, agent, relay } = await olderRig(["turn_budgets_v1"]);
  const session = await older.open({ agent });
  const refused = session.prompt("x", { limits: { maxToolCalls: 0 } }).result;
  await expect(refused).rejects.toMatchObject({ capabilities: ["turn_budgets_v1"] });
  expect(relay.commands.filter((type) => type.endsWith("prompt"))).toEqual([]);
  await session.prompt("x", { limits: {} }).result;
});
