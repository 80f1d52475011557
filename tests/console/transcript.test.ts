import { agentScript } from "@holdfast/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { Daemon } from "../../apps/pylon/src/console/daemon.js";
import { LogTranscript } from "../../apps/pylon/src/console/log-transcript.js";
import { readRows } from "./read-rows.js";
import { ANSWERS, button, containing, needsBrowser, rig, send, served, shows } from "./rig.js";

const chunk = (text: string, messageId?: string) => ({
  update: { sessionUpdate: "agent_message_chunk", messageId, content: { type: "text", text } },
});
const tools = (length: number) =>
  Array.from({ length }, (_, index) => ({
    update: { sessionUpdate: "tool_call", toolCallId: `${index}`, title: `Tool ${index}`, status: "completed" },
  }));

async function opened() {
  const box = await served();
  await box.run(["open", "work", "--agent", box.agent.commandLine]);
  const [{ activeSessionId: id }] = await box.json(["ls"]);
  const prompt = (steps, ...flags: string[]) =>
    box.run(["prompt", "-s", "work", ...flags, "-"], { input: agentScript(steps) });
  return { ...box, id, prompt };
}

test("a code block that spans items and pages is whole, and a closed session's later events still come", async () => {
  const { url, id, prompt, run } = await opened();
  const code = Array.from({ length: 3 }, (_, part) => `let a${part};\n`.repeat(8000));
  await prompt([{ say: "```js\n" }, ...code.map((say) => ({ say })), { say: "```" }, ...tools(198)]);
  await run(["close", "work"]);
  const pieces = (await readRows(url, id)).filter(({ kind }) => kind === "text");
  expect(pieces.map(({ text }) => text).join("")).toBe(`\`\`\`js\n${code.join("")}\`\`\``);
  expect(new Set(pieces.map(({ key }) => key)).size).toBe(1);
  expect((await run(["handover", "work"])).code).toBe(0);
  await readRows(url, id, (rows) => rows.at(-1).text === "Handover");
});

test("a session that another program owns is followed too", async () => {
  const { url, start, agent, json } = await served();
  const script = agentScript([{ say: "one" }, { gate: "g" }, { say: " two" }, { wait: "cancel" }]);
  start(["exec", "--agent", agent.commandLine, script]);
  await agent.reached("g");
  const [{ activeSessionId: id }] = await json(["ls"]);
  await readRows(url, id, (rows) => rows.at(-1)?.text === "one");
  agent.open("g");
  expect((await readRows(url, id, (rows) => rows.at(-1).text !== "one")).at(-1).text).toBe("one two");
});

test("without the SDK's reader, the bundled one gives the same rows, and follows", async () => {
  const { url, id, prompt, json } = await opened();
  await prompt([...tools(450), { say: "one" }]);
  const daemon = new Daemon((await json(["daemon", "status"]))[0].socket, undefined);
  daemon.transcriptClient = () => undefined;
  await daemon.open();
  const transcript = new LogTranscript(daemon, id, () => {});
  onTestFinished(() => {
    transcript.stop();
    daemon.close();
  });
  daemon.watch(() => transcript.refresh());
  await expect.poll(() => transcript.isLoaded, { timeout: 60_000 }).toBe(true);
  expect(transcript.rows.list.size).toBeLessThan(450);
  await prompt([{ say: "two" }]);
  transcript.want(1000);
  const rows = await readRows(url, id);
  expect(rows.at(-2).text).toBe("two");
  await expect.poll(() => transcript.rows.list.sorted, { timeout: 60_000 }).toEqual(rows);
});

describe("in a browser", () => {
  needsBrowser();

  test("messages are set apart, and a withdrawn prompt or a checkpoint leaves an answer whole", async () => {
    const { tab, run, agent } = await rig();
    const page = await tab();
    await send(page, agentScript([chunk("I look.", "a"), chunk("```\nha", "b"), { gate: "g" }, chunk("lf\n```", "b")]));
    await shows(page, ANSWERS, ["I look.", containing("ha")]);
    await send(page, "never sent");
    await shows(page, ".pending .phase", ["queued"]);
    await button(page, "Withdraw").click();
    await run(["checkpoint", "work"]);
    agent.open("g");
    await shows(page, `${ANSWERS} :is(p, pre)`, ["I look.", "half\n"]);
    await shows(page, ".prompt > *", [expect.anything(), "completed", "never sent", "withdrawn"]);
  });

  test("a question shows its tool's command, paths and diff, and the tool keeps them with its result", async () => {
    const page = await (await rig()).tab();
    const call = { toolCallId: "t", title: "Tidy up", rawInput: { command: "git clean -xdf" } };
    const content = [{ type: "diff", path: "a.ts", oldText: "old\n", newText: "new\n" }];
    const options = [{ optionId: "go", name: "Go", kind: "allow_once" }];
    const _meta = { terminal_output_delta: { data: "Removing b" }, terminal_exit: { exit_code: 2 } };
    await send(
      page,
      agentScript([
        { update: { sessionUpdate: "tool_call", ...call, locations: [{ path: "/b" }] } },
        { request: "session/request_permission", params: { toolCall: { toolCallId: "t", content }, options } },
        { update: { sessionUpdate: "tool_call_update", toolCallId: "t", status: "failed", _meta } },
      ]),
    );
    const facts = ["git clean -xdf", "/b", "a.ts"];
    await shows(page, ".question :is(h3, .command, .paths, figcaption)", ["Tidy up", ...facts]);
    await button(page, "Go").click();
    await shows(page, ".tool :is(.exit, .command, .paths, figcaption, .result)", ["exit 2", ...facts, "Removing b"]);
  });

  test("content that is not text, and updates of other kinds, each leave a mark", async () => {
    const page = await (await rig()).tab();
    const updates = [
      { sessionUpdate: "agent_message_chunk", content: { type: "image", data: "AA==", mimeType: "image/png" } },
      { sessionUpdate: "user_message_chunk", content: { type: "text", text: "Steered" } },
      { sessionUpdate: "plan_update", plan: { planId: "p", content: "First **this**" } },
      { sessionUpdate: "notice", severity: "warning", title: "Slow" },
      { sessionUpdate: "current_mode_update", currentModeId: "plan" },
      { sessionUpdate: "novel", a: 1 },
    ];
    await send(page, agentScript(updates.map((update) => ({ update }))));
    await shows(page, ".row p", ["[image]", "Steered", "First this", "Slow", "Mode: plan", 'novel: {"a":1}']);
  });

  test("scrolling up loads earlier rows, and keeps the reader's place", async () => {
    const { tab, run } = await rig();
    await run(["prompt", "-s", "work", "-"], { input: agentScript(tools(450)) });
    const page = await tab();
    await page.getByText("Tool 449", { exact: true }).hover();
    const first = async () => Number((await page.locator(".tool .title").first().innerText()).slice(5));
    for (let seen = await first(); seen > 0; ) {
      await page.mouse.wheel(0, -1500);
      await expect.poll(first, { timeout: 60_000 }).toBeLessThan(seen);
      const now = await first();
      expect(seen - now).toBeLessThan(90);
      seen = now;
    }
  });
});
