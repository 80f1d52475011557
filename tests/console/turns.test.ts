import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { withRepository } from "../cli/repository.js";
import { button, containing, needsBrowser, PHASES, rig, send, shows } from "./rig.js";

needsBrowser();

const tool = (toolCallId: string, more = {}) => ({
  update: { sessionUpdate: "tool_call", toolCallId, title: `Tool ${toolCallId}`, status: "completed", ...more },
});
const poll = (read: () => Promise<unknown>) => expect.poll(read, { timeout: 60_000 });

test("a turn has its number, times, limit and changes, and an undo has its row", async () => {
  const box = await rig();
  const { run, tab } = withRepository(box);
  await run(["prompt", "-s", "work", "--max-tool-calls", "0", agentScript([tool("a"), { wait: "cancel" }])]);
  const page = await tab();
  await shows(page, PHASES, ["stopped"]);
  await shows(page, ".turn-end > *", ["The turn went past its limit of 0 tool calls", containing("took")]);

  await run(["prompt", "-s", "commands", "--agent", "shell", "true"]);
  await run(["prompt", "-s", "commands", "echo one > new.txt"]);
  await run(["undo", "commands"]);
  const shell = await tab("commands");
  const time = expect.stringMatching(/\d:\d\d/);
  await shows(shell, ".turn-head > *", ["Turn 1", time, "Turn 2", time]);
  await shows(shell, ".row :is(.turn-end > span, summary)", [
    "Done",
    "Done. Turn 2: 1 file +1 -0",
    "Took back turn 2: 1 file",
  ]);
  await shell.getByRole("link", { name: "View changes of turn 2" }).click();
  expect(shell.url()).toMatch(/#changes=.*&turn=2$/);
});

test("a steering message and a policy that does not hold have their rows", async () => {
  const { run, start, agent, tab } = await rig({ steering: true });
  const script = agentScript([tool("a", { kind: "execute" }), { gate: "g" }]);
  start(["prompt", "-s", "work", "--approve", "none", script]);
  await agent.reached("g");
  await run(["steer", "work", "<b>left</b>"]);
  agent.open("g");
  const page = await tab();
  await shows(page, ".prompt > *", [script, "completed", "<b>left</b>", "sent in mid-turn"]);
  const warnings = [containing("cannot make it ask"), "1 tool ran without asking"];
  await shows(page, '.session-notice, .row [data-tone="warning"]', warnings);
});

test("a warning that stands and an edit that waits are each shown once, and a fragment lacks no newline", async () => {
  const { run, agent, tab } = await rig();
  await run(["open", "strict", "--agent", agent.commandLine, "--approve", "ask"]);
  const page = await tab("strict");
  const content = [{ type: "diff", path: "a", oldText: "one", newText: "two" }];
  await send(page, agentScript([tool("t", { content, status: "pending" }), { permission: { toolCallId: "t" } }]));
  await shows(page, ".question .diff-code", ["one", "two"]);
  await page.locator(".transcript .tool").waitFor();
  await shows(page, ".diff-code, .diff-note", ["one", "two"]);
  await shows(page, '.session-notice, .row [data-tone="warning"]', [containing("cannot make it ask")]);
  await page.locator(".question .primary").click();
  await shows(page, ".transcript .diff-code", ["one", "two"]);
});

test("each answer reads as what was answered, and a request's hunks all have line numbers", async () => {
  const page = await (await rig()).tab();
  const oldText = Array.from({ length: 60 }, (_, line) => `line ${line + 1}\n`).join("");
  const newText = oldText.replace("line 2\n", "two\n").replace("line 30\n", "line 30\r\n").trimEnd();
  const toolCall = { toolCallId: "t", title: "Edit", content: [{ type: "diff", path: "a", oldText, newText }] };
  const options = [{ optionId: "all", name: "Allow all edits", kind: "allow_always" }];
  const requestedSchema = { type: "object", properties: { colour: { type: "string" } } };
  await send(
    page,
    agentScript([
      { request: "session/request_permission", params: { toolCall, options } },
      { permission: { title: "Push" } },
      { request: "elicitation/create", params: { mode: "form", message: "Which?", requestedSchema } },
    ]),
  );
  await poll(async () => (await page.locator(".question .diff-gutter-insert").allInnerTexts()).filter(Boolean)).toEqual(
    ["2", "30", "60"],
  );
  await shows(page, ".question .file-diff", [expect.stringMatching(/line 30.CR.*newline/is)]);
  await button(page, "Allow all edits").click();
  await button(page, "Always allow").click();
  await page.getByLabel("colour").fill("<b>red</b>");
  await button(page, "Submit").click();
  await page.setViewportSize({ width: 1200, height: 2000 });
  await shows(page, '.row[data-kind="question"]', [
    "Always allowed: Edit (Allow all edits)",
    "Always allowed: Push",
    "Answered: Which? (colour: <b>red</b>)",
  ]);
});

// On a busy machine the wheel can leave the view elsewhere than expected, perhaps because the jump has not settled.
test("a link opens at its turn, and a reload keeps the reading place", { retry: 2 }, async () => {
  const { run, tab } = await rig();
  for (const turn of [1, 2, 3]) {
    const steps = Array.from({ length: 150 }, (_, index) => tool(`${turn}.${index}`));
    await run(["prompt", "-s", "work", "-"], { input: agentScript(steps) });
  }
  const page = await tab();
  await page.getByText("Tool 3.149", { exact: true }).waitFor();
  const top = (await page.getByLabel("Transcript").boundingBox()).y;
  const heightOf = async (text: string) =>
    Math.round((await page.getByLabel("Transcript").getByText(text, { exact: true }).boundingBox()).y - top);
  await page.goto(`${page.url()}&turn=2`);
  await poll(async () => Math.abs((await heightOf("Turn 2")) - 20)).toBeLessThan(10);

  const saved = () => page.evaluate(() => Object.entries(localStorage).find(([key]) => key.includes("place"))?.[1]);
  await poll(saved).toContain("offset");
  const before = await saved();
  await page.getByText("Turn 2", { exact: true }).hover();
  await page.mouse.wheel(0, 1000);
  await poll(saved).not.toBe(before);
  const height = await heightOf("Tool 2.20");
  await page.reload();
  await poll(async () => Math.abs((await heightOf("Tool 2.20")) - height)).toBeLessThan(3);

  await button(page, "↓ Latest").click();
  await poll(saved).not.toContain("offset");
  await page.reload();
  await page.getByText("Tool 3.149", { exact: true }).waitFor();
});

test("a search hit opens at its turn from behind a log that is long enough for a preview", async () => {
  const { run, tab } = await rig();
  for (const prompt of ["before", "a needle", agentScript([{ stream: 51_000 }]), "after"])
    await run(["prompt", "-s", "work", prompt]);
  await run(["open", "other"]);
  const page = await tab("other");
  await page.evaluate(() => location.assign("#search=needle"));
  await page.locator(".hit a").click();
  const transcript = page.getByLabel("Transcript");
  const head = transcript.getByText("Turn 2", { exact: true });
  await head.waitFor();
  await poll(async () => Math.abs((await head.boundingBox()).y - (await transcript.boundingBox()).y - 20)).toBeLessThan(
    10,
  );
});

test("a subagent's tools are nested under it, also while another runs", async () => {
  const page = await (await rig()).tab();
  const under = (parentToolUseId: string) => ({ _meta: { claudeCode: { parentToolUseId } } });
  await send(
    page,
    agentScript([tool("a"), tool("b"), tool("a1", under("a")), tool("b1", under("b")), tool("a11", under("a1"))]),
  );
  await shows(page, ".tool .title", ["Tool a", "Tool a1", "Tool a11", "Tool b", "Tool b1"]);
  const lefts = await page
    .locator(".tool")
    .evaluateAll((tools) => tools.map((each) => each.getBoundingClientRect().left));
  expect(lefts.map((left) => [...new Set(lefts)].indexOf(left))).toEqual([0, 1, 2, 0, 1]);
});
