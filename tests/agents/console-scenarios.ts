/** The console with a real agent, in a browser. */
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium, type Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { CHROMIUM } from "../../tools/browser.js";
import { ANSWERS, button, containing, needsBrowser, send, shows } from "../console/rig.js";
import { rigWithHooks, startCli } from "./hooks-rig.js";
import { type Rig, startRig } from "./rig.js";
import { SCRIPTS } from "./scripts.js";

interface Habits {
  /** What it takes for the agent to ask before an edit. */
  askingMode: string;
  /** Calls its tool that asks "Which colour?", with the choices Red and Blue. */
  question: string;
  /** The option that it needs for that tool. */
  questionSetting?: [key: string, value: string];
  /** The arguments with which its own CLI runs one prompt. */
  oneShot: string[];
}

export const COLOURS = [
  { label: "Red", description: "Like a brick" },
  { label: "Blue", description: "Like the sea" },
];

async function openConsole(rig: Rig): Promise<Page> {
  const { child, done } = rig.spawn("console");
  const printed = once(child.stdout, "data");
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  onTestFinished(async () => {
    await browser.close();
    child.kill();
    await done;
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  await page.goto(String(await printed).trim());
  await page.getByRole("navigation").first().waitFor();
  return page;
}

const go = (page: Page, hash: string) => page.evaluate((to) => location.assign(to), hash);

export function consoleScenarios(agent: "claude" | "codex", habits: Habits) {
  needsBrowser();

  test("the console hands over what hooks recorded, and shows a command, an edit's permission and a question", async () => {
    const rig = await rigWithHooks(agent);
    await startCli(rig, [...habits.oneShot, "The word is otter"]).end();
    const [recorded] = await rig.client.listSessions({ all: true });
    const page = await openConsole(rig);
    await go(page, `#handover=${recorded.activeSessionId}`);
    await page.getByRole("textbox", { name: "Name" }).fill("next");
    await page.getByLabel("First prompt").fill("@@say taken over");
    await button(page, "Hand over").click();
    await shows(page, `${ANSWERS}, form .problem`, ["taken over"]);
    const sent = rig.models.requests.map(({ items }) => JSON.stringify(items));
    expect(sent).toContainEqual(expect.stringMatching(/otter.*@@say taken over/));

    writeFileSync(join(rig.project, "answer.txt"), "forty-two\n");
    await send(page, "@@run cat answer.txt @@say read");
    await shows(page, ".tool .result", [containing("forty-two")]);
    expect((await rig.client.waitForIdle("next")).title).not.toContain("Handover from");

    const path = join(rig.project, "greeting.txt");
    writeFileSync(path, "helo\n");
    await rig.client.setOption("next", "mode", habits.askingMode);
    await send(page, `${SCRIPTS[agent].edit(path, "helo", "hello")} @@say edited`);
    await shows(page, ".question .preview", [expect.stringMatching(/greeting\.txt.*helo.*hello/s)]);
    expect(readFileSync(path, "utf8")).toBe("helo\n");
    await page.locator(".question .primary").click();
    await rig.client.waitForIdle("next");
    expect(readFileSync(path, "utf8")).toBe("hello\n");

    if (habits.questionSetting) await rig.client.setOption("next", ...habits.questionSetting);
    await send(page, habits.question);
    await shows(page, ".question", [containing("Which colour?")]);
    await page.getByLabel("Blue Like the sea").check();
    await button(page, "Submit").click();
    await expect.poll(() => page.locator(ANSWERS).last().innerText(), { timeout: 60_000 }).toMatch(/result: .*Blue/s);
  });

  test("with no login, the console keeps a handover's form, and names the way to log in there and after a prompt", async () => {
    const rig = await startRig(agent, { isLoggedIn: false });
    onTestFinished(() => rig.dispose());
    await rig.holdfast("prompt", "-s", "first", "echo hi");
    const page = await openConsole(rig);
    await go(page, `#handover=${(await rig.client.sessionStatus("first")).activeSessionId}`);
    await page.getByLabel("Agent", { exact: true }).selectOption(agent);
    await page.getByLabel("First prompt").fill("@@say hello");
    await button(page, "Hand over").click();
    await shows(page, ".problem, .row", [containing(`holdfast login ${agent}`)]);
    expect(await page.getByLabel("First prompt").inputValue()).toBe("@@say hello");
    expect(await rig.client.listSessions({ all: true })).toHaveLength(1);

    await go(page, "#new");
    await page.getByLabel("Agent", { exact: true }).selectOption(agent);
    await button(page, "Create").click();
    await send(page, "@@say hello");
    await page.locator(".row").getByText("run holdfast login").waitFor();
  });
}
