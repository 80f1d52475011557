import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { ANSWERS, button, containing, needsBrowser, PHASES, promptBox, rig, send, shows } from "./rig.js";

needsBrowser();

test("a session is made on the page, and its turn streams with thoughts, a plan, a diff and usage", async () => {
  const { tab, agent, project } = await rig();
  const page = await tab();
  await page.getByRole("link", { name: "New session" }).click();
  await page.getByLabel("Agent").selectOption("Another command…");
  await page.getByRole("textbox", { name: "Command" }).fill(agent.commandLine);
  await page.getByLabel("Name").fill("second");
  await page.getByLabel("Directory").fill("/no/such/place");
  await button(page, "Create").click();
  await shows(page, ".problem", [containing("directory")]);
  await page.getByLabel("Directory").fill(project);
  await button(page, "Create").dblclick();
  await shows(page, ".badge", ["Prompts proved"]);
  await shows(page, ".entry strong", ["second", "work"]);

  const diff = { type: "diff", path: "a.ts", oldText: "same\nold\n", newText: "same\nnew\n" };
  const updates = [
    { sessionUpdate: "agent_thought_chunk", content: { type: "text", text: "Hmm." } },
    { sessionUpdate: "plan", entries: [{ content: "Mend", status: "pending" }] },
    { sessionUpdate: "tool_call", toolCallId: "t", title: "Edit a.ts", kind: "edit" },
    { sessionUpdate: "tool_call_update", toolCallId: "t", status: "completed", content: [diff] },
    { sessionUpdate: "usage_update", used: 2000, size: 8000 },
  ].map((update) => ({ update }));
  await send(page, agentScript([...updates, { say: "**Half" }, { gate: "g" }, { say: " done**\n```js\nlet a\n```" }]));
  await shows(page, ANSWERS, ["**Half"]);
  await shows(page, PHASES, ["delivered"]);
  agent.open("g");
  await shows(page, PHASES, ["completed"]);
  await shows(page, ".markdown :is(strong, .hljs-keyword), .thought p, .plan li", ["Hmm.", "Mend", "Half done", "let"]);
  await shows(page, ".diff-code-delete, .diff-code-insert", ["old", "new"]);
  await shows(page, ".heading small", [containing("2K of 8K tokens")]);
});

test("a waiting prompt shows its phase and can be withdrawn, and a turn can be cancelled", async () => {
  const { tab, agent } = await rig();
  const page = await tab();
  await send(page, agentScript([{ say: "busy" }, { wait: "cancel" }]));
  await shows(page, ANSWERS, ["busy"]);
  await send(page, "second");
  await shows(page, ".pending .phase", ["queued"]);
  await button(page, "Withdraw").click();
  await shows(page, ".pending", []);
  await button(page, "Cancel turn").click();
  await shows(page, ".note", ["A waiting prompt was withdrawn", "The turn was cancelled"]);
  await shows(page, PHASES, ["cancelled", "withdrawn"]);
  expect(agent.prompts()).toHaveLength(1);
});

test("a prompt that a terminal queued is shown and withdrawn, and that terminal is told", async () => {
  const { tab, agent, start } = await rig();
  const first = start(["prompt", "-s", "work", agentScript([{ gate: "g" }, { say: "whole" }])]);
  await agent.reached("g");
  const queued = start(["prompt", "-s", "work", "<b>unwanted</b>"]);
  const page = await tab();
  await shows(page, ".pending span", ["<b>unwanted</b>", "queued"]);
  await button(page, "Withdraw").click();
  await shows(page, ".pending", []);
  expect(await queued.done).toMatchObject({ code: 130, stdout: "" });
  agent.open("g");
  expect(await first.done).toMatchObject({ code: 0, stdout: containing("whole") });
  await shows(page, PHASES, ["completed", "withdrawn"]);
  expect(agent.prompts()).toHaveLength(1);
});

test("a permission shows in two tabs, is marked in the list, and one answer settles it everywhere", async () => {
  const { tab, run } = await rig();
  await run(["open", "newer"]);
  const [one, two] = [await tab(), await tab()];
  await send(one, agentScript([{ permission: { title: "Delete it" } }, { permission: { title: "And more" } }]));
  for (const page of [one, two]) await shows(page, ".question h3", ["Delete it"]);
  await shows(one, '.entry:has([data-state="asking"]) strong', ["work"]);
  await two.locator(".question .primary").click();
  for (const page of [one, two]) await shows(page, ".question h3", ["And more"]);
  expect((await run(["deny", "work"])).code).toBe(0);
  for (const page of [one, two]) {
    await shows(page, ANSWERS, ["allow", "reject"]);
    await shows(page, ".question, .note", ["Allowed: Delete it", "Denied: And more"]);
  }
});

test("a form describes its choices, names each problem, and sends a default or nothing for an untouched field", async () => {
  const page = await (await rig()).tab();
  const properties = {
    size: { type: "integer" },
    colour: { type: "string", oneOf: [{ const: "red", title: "Red", description: "Like a brick" }] },
    mail: { type: "string", format: "email" },
    fast: { type: "boolean", default: false },
    sure: { type: "boolean" },
  };
  const params = {
    mode: "form",
    message: "Which?",
    requestedSchema: { type: "object", properties, required: ["size"] },
  };
  await send(page, agentScript([{ request: "elicitation/create", params }]));
  await page.getByLabel("mail").fill("nobody");
  await button(page, "Submit").click();
  await shows(page, ".field .problem", ["size needs a value", "mail takes an email address"]);
  await page.getByLabel("mail").fill("");
  await page.getByLabel("size").fill("3");
  await page.getByLabel("Red Like a brick").check();
  await button(page, "Submit").click();
  await shows(page, ANSWERS, [containing('"content":{"size":3,"colour":"red","fast":false}')]);
});

test("a killed daemon, a cut socket and a reload in mid-turn leave no gap or repeat", async () => {
  const { profile, tab, agent, killDaemon } = await rig();
  let cut = () => {};
  await profile.routeWebSocket(/live/, (socket) => {
    socket.connectToServer();
    cut = () => socket.close();
  });
  const page = await tab();
  const breaks = { killed: killDaemon, cut: () => cut(), reloaded: () => page.reload() };
  await send(
    page,
    agentScript([{ say: "go" }, ...Object.keys(breaks).flatMap((gate) => [{ gate }, { say: ` ${gate}` }])]),
  );
  let text = "go";
  for (const [gate, disturb] of Object.entries(breaks)) {
    await shows(page, ANSWERS, [text]);
    await disturb();
    agent.open(gate);
    text += ` ${gate}`;
  }
  await shows(page, PHASES, ["completed"]);
  await shows(page, `${ANSWERS}, .badge, .banner, .pending`, ["Prompts proved", text]);
  expect(agent.prompts()).toHaveLength(1);
});

test("a double click, or a retry after a lost answer and a reload, sends one prompt", async () => {
  const { tab, agent } = await rig();
  const page = await tab();
  await promptBox(page).fill("one");
  await button(page, "Send").dblclick();
  await shows(page, ANSWERS, ["one"]);
  await page.route("**/api/actions", async (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await promptBox(page).fill("two");
  await button(page, "Send").click();
  await shows(page, ".problem", [containing("safe to try again")]);
  await page.reload();
  await button(page, "Send").click();
  await shows(page, ".composer .primary:disabled", ["Send"]);
  await send(page, "three");
  await shows(page, ANSWERS, ["one", "two", "three"]);
  expect(agent.prompts()).toEqual(["one", "two", "three"]);
});

test("a lost session shows its cause and takes no prompt, until it is restarted, made fresh or handed over", async () => {
  const { tab, agent, run } = await rig({ capabilities: ["resume"] });
  const page = await tab();
  async function lose() {
    await promptBox(page).fill(agentScript([{ stderr: "out of cheese" }, { exit: 3 }]));
    await button(page, "Send").click();
    await shows(page, ".recovery", [expect.stringMatching(/status 3.*out of cheese/s)]);
    expect(await promptBox(page).count()).toBe(0);
  }
  await lose();
  await button(page, "Restart").click();
  await send(page, "restored");
  await shows(page, ANSWERS, ["restored"]);
  await run(["checkpoint", "work", "so far"]);
  await shows(page, ".note summary, p.note:not([data-tone=error])", [
    "The agent was lost",
    "Restored",
    "Checkpoint: so far",
  ]);
  await lose();
  await button(page, "Restart fresh").click();
  await button(page, "Forget and restart").click();
  await page.getByText("the agent remembers nothing above this line").waitFor();
  await lose();
  await page.getByRole("link", { name: "Hand over" }).click();
  await page.getByLabel("First prompt").fill("carry on");
  await button(page, "Hand over").click();
  await shows(page, ".prompt .text", ["carry on"]);
  await expect.poll(() => agent.prompts().at(-1)).toMatch(/so far.*carry on/s);
});

test("a stopped daemon stays stopped until the user starts it", async () => {
  const { tab, run } = await rig();
  const page = await tab();
  await shows(page, ".badge", ["Prompts proved"]);
  await run(["daemon", "stop"]);
  await shows(page, ".banner, .badge", [containing("was stopped"), "Not attached"]);
  await button(page, "Start it").click();
  await shows(page, ".banner, .badge", ["Prompts proved"]);
  await send(page, "back");
  await shows(page, ANSWERS, ["back"]);
});

test("a long session opens at its end, draws few rows, and scrolls back to its start", async () => {
  const { tab, run } = await rig();
  const tools = Array.from({ length: 500 }, (_, index) => ({
    update: { sessionUpdate: "tool_call", toolCallId: `${index}`, title: `Tool ${index}` },
  }));
  await run(["prompt", "-s", "work", "-"], {
    input: agentScript([...tools, { stream: 20_000 }, { say: "\n\nThe end" }]),
  });
  const page = await tab();
  const end = page.getByText("The end", { exact: true });
  await expect.poll(async () => (await end.boundingBox())?.y, { timeout: 60_000 }).toBeLessThan(720);
  expect(await page.locator(".row").count()).toBeLessThan(50);
  await page.getByLabel("Transcript").press("Home");
  await shows(page, ".tool .title", expect.arrayContaining(["Tool 0", "Tool 1"]));
  await button(page, "↓ Latest").click();
  await end.waitFor();
});
