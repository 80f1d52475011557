import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript, numberedText } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { jsonLines } from "../cli/sandbox.js";
import { example, exampleBox } from "./example.js";

const BOT = example("chat-bot.js");

test("the bot has at most 50 lines", () => {
  expect(readFileSync(BOT, "utf8").trimEnd().split("\n").length).toBeLessThanOrEqual(50);
});

test("each message runs once and gets its whole reply, though the bot and the daemon are killed in mid-turn", async () => {
  const box = exampleBox();
  const { agent } = box;
  const cursorFile = join(box.root, "cursor");
  const message = (id, steps) => `${JSON.stringify({ channel: "general", id, text: agentScript(steps) })}\n`;
  const gated = (id) => message(id, [{ stream: 200 }, { gate: id }, { stream: 200, from: 200 }]);
  const reply = (replyTo, text = numberedText(400)) => ({ channel: "general", replyTo, status: "completed", text });
  const start = (...messages) => box.node([BOT, "mine", cursorFile], { input: messages.join("") });
  const kill = async (bot) => {
    bot.child.kill("SIGKILL");
    return jsonLines((await bot.done).stdout).filter((line) => line.replyTo);
  };
  const [m1, m2, m3] = [message("m1", [{ say: "hello" }]), gated("m2"), gated("m3")];

  // A channel that can have no session does not stop the others.
  const first = start(`${JSON.stringify({ channel: "x".repeat(1000), id: "m0", text: "hello" })}\n`, m1, m2);
  await first.until('"retry":"m0"');
  await Promise.all([first.until('"replyTo":"m1"'), agent.reached("m2")]);
  // Until its cursor is saved, a kill would rightly repeat the reply.
  const hasCaughtUp = async () => (await box.json(["events"])).at(-1).cursor === readFileSync(cursorFile, "utf8");
  await expect.poll(hasCaughtUp, { timeout: 60_000 }).toBe(true);
  expect(await kill(first)).toEqual([reply("m1", "hello")]);

  // This turn ends while no bot runs.
  agent.open("m2");
  await box.run(["wait", "chat-general"]);

  const second = start(m1, m2, m3);
  await Promise.all([second.until('"accepted":"m3"'), agent.reached("m3")]);
  await box.killDaemon();
  agent.open("m3");
  await second.until('"replyTo":"m3"');
  expect(await kill(second)).toEqual([reply("m2"), reply("m3")]);

  // A cursor that this home never gave brings a reset.
  const cursor = readFileSync(cursorFile, "utf8");
  writeFileSync(cursorFile, (cursor.startsWith("a") ? "b" : "a") + cursor.slice(1));
  const third = start(message("m1", [{ say: "other text" }]));
  await Promise.all([third.until('"replyTo":"m3"'), third.until('"retry":"m1","error":"correlation_id_conflict"')]);
  expect(await kill(third)).toEqual([reply("m1", "hello"), reply("m2"), reply("m3")]);
  expect(agent.prompts()).toHaveLength(3);
  expect(agent.starts()).toHaveLength(1);
});
