import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { ANSWERS, button, containing, needsBrowser, promptBox, rig, send, shows } from "./rig.js";

needsBrowser();

test("a blocked session shows its cause, and keeps the prompt in sight until there is a box to edit it in", async () => {
  const page = await (await rig({ newSession: [{ stderr: "no licence" }, { error: { code: -1 } }] })).tab();
  await promptBox(page).fill("precious");
  await button(page, "Send").click();
  await shows(page, ".recovery", [expect.stringMatching(/no certain result.*no licence/s)]);
  await shows(page, ".pending .text, .pending button", ["precious", "Dismiss"]);
  expect(await promptBox(page).count()).toBe(0);
});

test("an external session is read only, and a turn whose prompt was not reported has no empty one", async () => {
  const { tab, run, project } = await rig();
  for (const [event, said] of [["SessionStart"], ["Stop", "One"], ["Stop", "Two"]]) {
    const input = JSON.stringify({ session_id: "abc", cwd: project, last_assistant_message: said });
    await run(["hook", "claude", event], { input });
  }
  const page = await tab("claude-abc");
  await shows(page, ".prompt .text, .markdown, .dock", ["One", "Two", containing("own terminal")]);
});

test("an external session is handed over to its provider's agent, and never to the shell", async () => {
  const { tab, run, project, root, agent } = await rig();
  await run(["hook", "claude", "SessionStart", "--timeout", "60"], { input: '{"session_id":"abc"}' });
  const define = (claude: object) =>
    writeFileSync(join(root, ".config/holdfast/config.jsonc"), JSON.stringify({ agents: { claude } }));
  mkdirSync(join(root, ".config/holdfast"), { recursive: true });
  define({ command: "absent-agent" });
  const page = await tab("claude-abc");
  await page.getByRole("link", { name: "Hand over" }).click();
  await page.getByLabel("First prompt").fill("touch up the README");
  await button(page, "Hand over").click();
  await shows(page, ".problem", [containing("claude is not installed")]);
  define({ command: agent.command, args: agent.args });
  await button(page, "Hand over").click();
  await shows(page, ANSWERS, [containing("touch up the README")]);
  expect(readdirSync(project)).toEqual([]);
});

test("a handover to the shell suggests no prose for it to run", async () => {
  const page = await (await rig()).tab();
  await page.getByRole("link", { name: "Hand over" }).click();
  const firstPrompt = () => page.getByLabel("First prompt").inputValue();
  expect(await firstPrompt()).toBe("Go on from the brief.");
  await page.getByLabel("Agent").selectOption("shell");
  expect(await firstPrompt()).toBe("");
});

test("the keyboard alone makes a session and prompts it, and keeps its place in a list that reorders", async () => {
  const { profile, url, run } = await rig();
  const page = await profile.newPage();
  await page.goto(url);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await shows(page, ".entry strong", ["work"]);
  await press("/", "ArrowDown");
  await shows(page, ".entry:focus strong", ["work"]);
  await run(["prompt", "-s", "work", "--no-wait", agentScript([{ wait: "cancel" }])]);
  await shows(page, ".entry .state", ["busy"]);
  await shows(page, ".entry:focus strong", ["work"]);
  await press("n");
  await page.locator("select:focus").waitFor();
  await press("Tab", "Enter");
  await page.locator("textarea:focus").waitFor();
  await page.keyboard.type("echo hi\n");
  await shows(page, ANSWERS, [containing("hi")]);
});

test("a narrow screen shows the list or one session, with nothing off its side, in either theme", async () => {
  const page = await (await rig()).tab();
  await page.setViewportSize({ width: 360, height: 640 });
  await send(page, "x".repeat(300));
  await shows(page, ANSWERS, ["x".repeat(300)]);
  const edges = await page
    .locator("main :is(button, textarea, p)")
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
  expect(Math.max(...edges)).toBeLessThanOrEqual(360);
  expect(await page.getByRole("navigation").isVisible()).toBe(false);
  await page.getByText("‹ Sessions").click();

  const background = () => page.locator("html").evaluate((root) => getComputedStyle(root).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
  await button(page, "Theme: auto").click();
  await expect.poll(background).toBe(light);
});

test("the first prompt after a fresh restart reaches an agent that is slow to start", async () => {
  const { tab, agent } = await rig();
  const page = await tab();
  await promptBox(page).fill(agentScript([{ exit: 3 }]));
  await button(page, "Send").click();
  await button(page, "Restart fresh").waitFor();
  agent.configure({ newSession: [{ gate: "starting" }] });
  await button(page, "Restart fresh").click();
  await button(page, "Forget and restart").click();
  await agent.reached("starting");
  // A prompt that was sent now would be for the old conversation, so the page must not offer the box yet.
  await page.getByText("Restarting fresh…").waitFor();
  expect(await promptBox(page).count()).toBe(0);
  agent.open("starting");
  await send(page, "anew");
  await shows(page, `${ANSWERS}, .pending`, ["anew"]);
});
