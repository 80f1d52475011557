import { connect } from "@holdfast/agent-connection";
import { agentScript, scriptedAgent, startTestDaemon } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { decisions, nextQuestion, runs } from "../../tests/api/permission-steps.js";
import { rollBack } from "./roll-back.js";

/** A first run builds the release. */
const LONG = { timeout: 1_200_000 };

test("0.2.0 asks for each running and queued prompt that has limits, and is sent no new one", LONG, async () => {
  await using agent = scriptedAgent();
  await using daemon = await startTestDaemon();
  const limits = { maxToolCalls: 5 };
  {
    await using client = await connect({ home: daemon.home });
    const session = await client.open({ name: "s", agent, approve: "all" });
    await session.prompt(agentScript([{ gate: "first" }, runs("ls")]), { limits }).admission;
    await session.prompt(agentScript([runs("ls"), { gate: "last" }, runs("ls")]), { limits }).admission;
    await agent.reached("first");
  }
  {
    await using older = await rollBack(daemon);
    const refused = (await older.open({ name: "s" })).prompt("x", { limits }).result;
    await expect(refused).rejects.toMatchObject({ capabilities: ["turn_budgets_v1"] });
    agent.open("first");
    for (const index of [0, 1])
      await older.answerPermission("s", (await nextQuestion(older, "s", index)).requestId, "deny");
    await agent.reached("last");
  }
  await daemon.kill();
  await daemon.start();
  await using client = await connect({ home: daemon.home });
  agent.open("last");
  const { lastTurn } = await client.waitForIdle("s");
  expect(lastTurn?.outcome).toMatchObject({ limitWarning: expect.stringContaining("an older daemon ran") });
  expect(await decisions(client, "s")).toEqual(["denied by client", "denied by client", "allowed by policy"]);
});
