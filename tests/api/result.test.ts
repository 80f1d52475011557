import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { rig } from "./rig.js";

test("a result has the final message, is read again later, and a session names, reports and cancels itself", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ agent, name: "work" });
  expect(await client.turnResult(session)).toBeUndefined();
  const tool = { update: { sessionUpdate: "tool_call", toolCallId: "t", title: "Look", status: "completed" } };
  const steps = [{ say: "I will look." }, tool, { say: "Found " }, { say: "it." }, tool, { say: "\n" }];
  const { text, durationMs } = await session.prompt(agentScript(steps), { id: "first" }).result;
  expect(text).toBe("Found it.");

  const long = await session.prompt(agentScript([{ say: "x".repeat(1024 * 1024) }, { say: "end" }])).result;
  expect([long.text.length, long.text.slice(-4), long.textTruncated]).toEqual([1024 * 1024, "xend", true]);

  const held = session.prompt(agentScript([{ say: "half" }, { gate: "held" }]));
  await agent.reached("held");
  expect(await session.status()).toMatchObject({ name: "work", state: "busy" });
  expect(await client.turnResult(session, { id: held.id })).toBeUndefined();
  expect((await client.turnResult(session))?.textTruncated).toBe(true);
  await session.cancel();
  expect(await held.result).toMatchObject({ stopReason: "cancelled", text: "half" });
  expect(await client.turnResult("work", { id: "first" })).toMatchObject({ status: "completed", text, durationMs });

  const { activeSessionId } = session;
  const others = [client.attach(activeSessionId), client.attach({ activeSessionId }), client.open()];
  expect([session, ...(await Promise.all(others))].map(({ name }) => name)).toEqual(["work", "work", "work", null]);
  await expect(client.open({ require: ["steering_v1", "stearing_v1"] })).rejects.toMatchObject({
    code: "capability_unavailable",
    message: expect.stringContaining("This SDK does not know"),
    unknownCapabilities: ["stearing_v1"],
  });
});
