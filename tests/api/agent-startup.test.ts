import { expect, test } from "vitest";
import { offering } from "../cli/offering.js";
import { olderRig, rig } from "./rig.js";

test("a system prompt is in the status with the agent's version, and is kept if the agent stops offering it", async () => {
  const { client, agent } = await rig(offering({ sessions: ["systemPrompt"] }));
  const session = await client.open({ agent, systemPrompt: "Be brief." });
  await session.prompt("one").result;
  const expected = { agentInfo: { title: "My Agent", version: "1.2.3" }, startup: { systemPrompt: "Be brief." } };
  expect(await client.parkSession(session)).toMatchObject(expected);
  agent.configure(offering({}));
  await expect(session.prompt("two").result).rejects.toMatchObject({ code: "agent_lacks_option" });
  expect(await client.sessionStatus(session)).toMatchObject({ ...expected, state: "parked" });
});

test("a daemon without agent_startup_v1 is sent none of its options", async () => {
  const { older, agent, relay } = await olderRig(["agent_startup_v1"]);
  const withMethod = { command: agent.command, args: agent.args, authMethod: "sso" };
  for (const options of [{ systemPrompt: "Be brief." }, { additionalDirectories: ["."] }, { agent: withMethod }])
    await expect(older.open({ agent, ...options })).rejects.toMatchObject({ capabilities: ["agent_startup_v1"] });
  expect(relay.commands).toEqual([]);
});
