import { agentScript, numberedText } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { choose, rig } from "./rig.js";
import { schemaViolations } from "./schema.js";

test("a turn's updates all come before its response, and the prompt is not echoed", async () => {
  const { editor } = rig();
  const zed = await editor();
  const { sessionId } = await zed.create();
  const tool = { sessionUpdate: "tool_call", toolCallId: "t", title: "Edit", kind: "edit" };
  const plan = { sessionUpdate: "plan", entries: [{ content: "Do", priority: "high", status: "pending" }] };
  const steps = [{ update: tool }, { update: plan }, { update: { sessionUpdate: "novel" } }, { stream: 1000 }];
  expect(await zed.prompt(sessionId, [...steps, { stop: "max_tokens" }])).toEqual({ stopReason: "max_tokens" });
  expect(zed.text()).toBe(numberedText(1000));
  expect(zed.updates().filter(({ content }) => !content)).toEqual([tool, plan]);
  expect(zed.text("user_message_chunk")).toBe("");
  expect(zed.frames("received").at(-1).result).toEqual({ stopReason: "max_tokens" });
});

test("the editor answers a permission, and one that a terminal answers first is withdrawn", async () => {
  const { editor, run } = rig();
  const zed = await editor();
  const { sessionId } = await zed.create();
  const turn = zed.prompt(sessionId, [{ permission: { title: "First" } }, { say: " " }, { permission: {} }]);
  const first = await zed.question();
  expect(first.params).toMatchObject({ sessionId, toolCall: { title: "First" } });
  first.answer(choose("always"));
  const second = await zed.question();
  expect((await run(["deny", sessionId])).code).toBe(0);
  await second.withdrawn;
  second.answer(choose("allow"));
  expect([await turn, zed.text()]).toEqual([{ stopReason: "end_turn" }, "always reject"]);
});

test("a cancel ends the turn and its open permission, and spares the prompt after it", async () => {
  const { editor, agent } = rig();
  const zed = await editor();
  const { sessionId } = await zed.create();
  const turn = zed.prompt(sessionId, [{ permission: {}, answer: "unsaid" }, { wait: "cancel" }]);
  const question = await zed.question();
  await zed.cancel(sessionId);
  question.answer({ outcome: { outcome: "cancelled" } });
  const next = zed.prompt(sessionId, "next");
  expect([await turn, await next]).toEqual([{ stopReason: "cancelled" }, { stopReason: "end_turn" }]);
  expect(agent.records()).toContainEqual(
    expect.objectContaining({ message: expect.objectContaining({ result: { outcome: { outcome: "cancelled" } } }) }),
  );

  void zed.cancel(sessionId);
  expect(await zed.prompt(sessionId, " last")).toEqual({ stopReason: "end_turn" });
  const hasty = zed.prompt(sessionId, [{ wait: "cancel" }]);
  void zed.cancel(sessionId);
  expect([await hasty, zed.text()]).toEqual([{ stopReason: "cancelled" }, "next last"]);
});

test("after a kill in mid-turn, a new editor lists the session, loads it, and gets the rest", async () => {
  const { editor, agent, project, status } = rig();
  const first = await editor();
  const { sessionId } = await first.create();
  await first.prompt(sessionId, "one ");
  const steps = [{ say: "two " }, { permission: {} }, { gate: "away" }, { say: " three" }, { wait: "cancel" }];
  void first.prompt(sessionId, steps);
  await first.question();
  await first.kill();

  const second = await editor();
  const { sessions } = await second.peer.request("session/list", { cwd: project });
  const title = `${(await status(sessionId)).name}: one`;
  expect(sessions).toEqual([{ sessionId, cwd: project, title, updatedAt: expect.any(String) }]);
  await second.load(sessionId);
  expect([second.text(), second.text("user_message_chunk")]).toEqual(["one two ", `one ${agentScript(steps)}`]);
  (await second.question()).answer(choose("allow"));
  agent.open("away");
  await second.until(() => second.text().endsWith("three"));
  await second.cancel(sessionId);
  expect(await second.prompt(sessionId, " four")).toEqual({ stopReason: "end_turn" });
  expect(second.text()).toBe("one two allow three four");
  expect([agent.starts().length, agent.prompts().length]).toEqual([1, 3]);
});

test("an editor that quits leaves its turn running, and a resume replays nothing", async () => {
  const { editor, agent, project } = rig();
  const first = await editor();
  const { sessionId } = await first.create();
  void first.prompt(sessionId, [{ say: "before" }, { gate: "away" }, { say: "after" }]);
  await first.until(() => first.text() === "before");
  expect(await first.leave()).toBe(0);

  const second = await editor();
  await second.peer.request("session/resume", { sessionId, cwd: project });
  agent.open("away");
  await second.prompt(sessionId, "!");
  expect(second.text()).toBe("after!");
});

test("the schema check refuses a wrong body, and a method that is not ACP's", () => {
  const asked = [{ id: 1, method: "session/prompt" }];
  const check = (frame: object) => schemaViolations([{ jsonrpc: "2.0", ...frame }], asked).length;
  expect(check({ id: 1, result: { stopReason: "end_turn" } })).toBe(0);
  expect(check({ id: 1, result: { stopReason: "tired" } })).toBe(1);
  expect(check({ method: "session/update", params: { sessionId: "s", update: { sessionUpdate: "plan" } } })).toBe(1);
  expect(check({ method: "session/novel", params: {} })).toBe(1);
});

test("a thread that is loaded again under its own prompt still gets that prompt's response", async () => {
  const { editor } = rig();
  const zed = await editor();
  const { sessionId } = await zed.create();
  const turn = zed.prompt(sessionId, [{ say: "one " }, { permission: {} }]);
  const before = await zed.question();
  await zed.load(sessionId);
  await before.withdrawn;
  (await zed.question()).answer(choose("allow"));
  expect([await turn, zed.text()]).toEqual([{ stopReason: "end_turn" }, "one one allow"]);
});
