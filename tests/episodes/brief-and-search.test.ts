import { connect } from "@holdfast/agent-connection";
import { agentScript } from "@holdfast/testkit";
import { expect, onTestFinished, test } from "vitest";
import { setUpLive } from "../daemon/wire.js";

const say = (text, messageId) => ({
  update: { sessionUpdate: "agent_message_chunk", content: { type: "text", text }, messageId },
});

test("the brief and search set messages apart, and have commands and the prompts that were lost", async () => {
  const { wire, daemon, agent, route } = await setUpLive();
  const client = await connect({ home: daemon.home });
  onTestFinished(() => client.dispose());
  const tool = { sessionUpdate: "tool_call", toolCallId: "t", title: "Tidy", rawInput: { command: "git clean" } };
  const steps = [say("I will look.", "1"), say("The e", "2"), say("\u0301cole", "2"), { update: tool }];
  // The script is in the prompt, so its text is escaped to keep search from finding it there.
  const message = agentScript([...steps, { gate: "g" }, { exit: 1 }]).replace("git clean", "git \\u0063lean");
  await wire.call({ type: "prompt", ...route, message });
  await agent.reached("g");
  await wire.call({ type: "prompt", ...route, message: "the queued one" });
  agent.open("g");
  await wire.call({ type: "wait_for_idle", ...route });

  const { brief } = await client.handover(route);
  expect(brief).toContain("I will look.\n\nThe e\u0301cole");
  expect(brief).toContain("- unfinished: Tidy: git clean");
  expect(brief).toContain("## Queued, and never started\n\n```\nthe queued one");
  const found = async (text) => (await client.search(text)).matches.length;
  const sought = ["\u00e9cole", "E\u0301COLE", "git clean", "queued one", "look.The"];
  expect(await Promise.all(sought.map(found))).toEqual([1, 1, 1, 1, 0]);
});

test("a form's answer is in the log, the brief and search, but for its secret fields", async () => {
  const { wire, daemon, route } = await setUpLive();
  const client = await connect({ home: daemon.home });
  onTestFinished(() => client.dispose());
  const properties = { colour: { title: "Colour" }, key: { _meta: { vendor: { isSecret: true } } } };
  const params = { mode: "form", message: "Choose", requestedSchema: { properties } };
  await wire.call({ type: "prompt", ...route, message: agentScript([{ request: "elicitation/create", params }]) });
  const { request } = (await wire.event("permission_requested")).event;
  await client.answerPermission(route, request.requestId, { content: { colour: "navy", key: "hunter2" } });
  expect((await wire.event("permission_resolved")).event.content).toEqual({ colour: "navy" });
  expect((await client.handover(route)).brief).toContain("- Choose (Colour: navy)");
  expect((await client.search("Colour: navy")).matches).toHaveLength(1);
});
