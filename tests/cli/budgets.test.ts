import { expect, test } from "vitest";
import { withAgent } from "./with-agent.js";

test("a turn that ends over a limit fails in prompt and wait, and the views name the limit", async () => {
  const agentInfo = { name: "@agentclientprotocol/claude-agent-acp" };
  const { run, prompt } = withAgent({ initialize: [{ result: { protocolVersion: 1, agentInfo } }] });
  const usage = { sessionUpdate: "usage_update", used: 1, size: 2, cost: { amount: 3, currency: "USD" } };
  const over = await run(prompt([{ say: "x" }, { update: usage }], "--max-cost", "2.50"));
  expect(over.code).toBe(1);
  expect(over.stderr).toContain("[warning] The cost limit cannot stop this turn");
  expect(over.stderr).toContain("The turn ended over --max-cost 2.5 USD, at 3 USD. (limit_exceeded)");
  const views = await Promise.all([["wait", "s"], ["ls"], ["status", "s"], ["log", "s"]].map((args) => run(args)));
  expect(views.map(({ code }) => code)).toEqual([1, 0, 0, 0]);
  for (const { stdout, stderr } of views) expect(stdout + stderr).toContain("over --max-cost");

  for (const flag of ["--max-tool-calls=1.5", "--max-time=0", "--max-cost=0"]) {
    expect(await run(["exec", flag, "true"])).toMatchObject({ code: 2, stderr: expect.stringContaining(" takes ") });
  }
});
