import { agentScript, numberedText } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { ACP_UPDATES, all, CORRELATED, olderRig, PROOF, textOf } from "./rig.js";

const CONTROL = "session_control_v1";
const UNAVAILABLE = { name: "CapabilityError", mayHaveBeenDelivered: false };
const isPrompt = (type: string) => type.includes("prompt");

test.each([
  ["neither capability", PROOF],
  ["neither, nor session control", [...PROOF, CONTROL]],
  ["no log", [ACP_UPDATES]],
  ["no correlated prompts", [CORRELATED]],
])("with %s, turns give the same updates, are cancelled, and refuse an id", async (_, hidden) => {
  const { client, older, agent } = await olderRig(hidden);
  await (await client.open({ name: "s", agent })).prompt("start").result;
  const session = await older.open({ name: "s" });
  const thought = { sessionUpdate: "agent_thought_chunk", content: { type: "text", text: "hm" } };
  const tool = { sessionUpdate: "tool_call", toolCallId: "t", title: "Look", status: "in_progress" };
  const failed = { sessionUpdate: "tool_call_update", toolCallId: "t", status: "failed" };
  const steps = [{ update: thought }, { update: tool }, { update: failed }, { say: "done" }, { stop: "max_tokens" }];
  const [first, second] = [session.prompt(agentScript(steps)), session.prompt("second")];
  expect(await all(first)).toMatchObject([thought, tool, failed, { content: { text: "done" } }]);
  expect(await first.result).toMatchObject({ stopReason: "max_tokens" });
  expect(await textOf(second)).toBe("second");

  const stop = new AbortController();
  const turn = session.prompt(agentScript([{ say: "x" }, { wait: "cancel" }]), { signal: stop.signal });
  await textOf(turn, () => stop.abort());
  expect(await turn.result).toMatchObject({ stopReason: "cancelled" });

  await expect(session.prompt("once", { id: "k" }).result).rejects.toMatchObject(UNAVAILABLE);
  await expect(textOf(session.prompt(agentScript([{ exit: 1 }])))).rejects.toMatchObject({ code: "session_lost" });
  expect(agent.prompts().length).toBe(5);
});

test("with only the session core, a session is created and closed, and what cannot be honoured is refused", async () => {
  const { client, older, agent, relay } = await olderRig([...PROOF, CONTROL]);
  await expect(older.open({ agent })).rejects.toMatchObject(UNAVAILABLE);
  await expect(older.open({ owned: true, require: [CORRELATED] })).rejects.toMatchObject({
    capabilities: [CORRELATED],
  });
  expect(relay.commands).toEqual([]);

  const session = await older.open({ name: "made" });
  expect(session.supportsNegotiatedCapability(CORRELATED)).toBe(false);
  expect(await textOf(session.prompt("echo hello"))).toBe("hello\n");
  await expect(session.prompt("true", { approve: "none" }).result).rejects.toMatchObject(UNAVAILABLE);
  await session.close();
  expect(await client.listSessions()).toMatchObject([{ name: "made", state: "closed" }]);
});

test("an offer that is not echoed is refused before any prompt, and the owned session is closed", async () => {
  const { client, older, relay } = await olderRig([]);
  relay.passes = ({ command, data }) => {
    if (command === "attach") data.client.capabilities = data.client.capabilities.filter((name) => name !== CORRELATED);
    return true;
  };
  await expect(older.open({ owned: true, require: [CORRELATED] })).rejects.toMatchObject(UNAVAILABLE);
  expect(relay.commands).toContain("open_session");
  expect(relay.commands.filter(isPrompt)).toEqual([]);
  expect(await client.listSessions()).toEqual([]);
});

test("what is required is checked again after a reconnect", async () => {
  const { older, agent, relay } = await olderRig([]);
  const session = await older.open({ agent, require: [CORRELATED] });
  relay.hidden = PROOF;
  relay.cut();
  await expect.poll(() => session.supportsNegotiatedCapability(CORRELATED), { timeout: 60_000 }).toBe(false);
  await expect(session.prompt("never").result).rejects.toMatchObject(UNAVAILABLE);
  expect(relay.commands.filter(isPrompt)).toEqual([]);
});

test("an ordinary prompt waits out another client's turn, and takes none of its text", async () => {
  const { client, older, agent } = await olderRig(PROOF);
  (await client.open({ name: "s", agent })).prompt(agentScript([{ gate: "g" }, { say: "theirs" }]));
  await agent.reached("g");
  const turn = (await older.attach("s")).prompt(agentScript([{ permission: {} }]), { onPermission: () => "deny" });
  agent.open("g");
  expect(await textOf(turn)).toBe("reject");
});

test("an ordinary prompt is not sent again after a loss", async () => {
  const { older, agent, relay } = await olderRig(PROOF);
  const session = await older.open({ agent });
  const turn = session.prompt(agentScript([{ say: "x" }, { gate: "g" }, { say: "late" }]));
  await expect(textOf(turn, relay.cut)).rejects.toMatchObject({ code: "connection_lost", mayHaveBeenDelivered: true });
  agent.open("g");
  expect(await textOf(session.prompt("next"))).toBe("next");
  expect(relay.commands.filter(isPrompt)).toEqual(["prompt_and_wait", "prompt_and_wait"]);
});

test.each([
  ["most updates", (count: number, type: string) => type !== "message_update" || count % 7 === 0],
  ["all events from mid-turn on", (count: number) => count < 20],
  ["every event", () => false],
])("text is whole when the daemon drops %s", async (_, passes) => {
  const { older, agent, relay } = await olderRig(PROOF);
  const session = await older.open({ agent });
  await session.prompt("an earlier turn").result;
  let count = 0;
  relay.passes = ({ type, event }) => type !== "session_event" || passes(count++, event.type);
  expect(await textOf(session.prompt(agentScript([{ stream: 100 }])))).toBe(numberedText(100));
});
