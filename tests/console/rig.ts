import type { ScriptedAgentOptions } from "@holdfast/testkit";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeEach, expect, onTestFinished } from "vitest";
import { CHROMIUM, NO_CHROMIUM } from "../../tools/browser.js";
import { withAgent } from "../cli/with-agent.js";

/** Only a hang takes this long. */
const PATIENCE_MS = 60_000;
let browser: Promise<Browser> | undefined;

export function needsBrowser() {
  // The default reporter leaves out the reason for a skip.
  if (!CHROMIUM && !process.env.REQUIRE_BROWSER)
    process.stderr.write(`Skipping tests of the console. ${NO_CHROMIUM}\n`);
  beforeEach(({ skip }) => {
    if (!CHROMIUM && process.env.REQUIRE_BROWSER) throw new Error(NO_CHROMIUM);
    skip(!CHROMIUM, NO_CHROMIUM);
  });
  afterAll(async () => (await browser)?.close());
}

/** `holdfast console` in a scratch home, with a scripted agent. `before` can start another daemon there. */
export async function served(options?: ScriptedAgentOptions, before?: (box: ReturnType<typeof withAgent>) => unknown) {
  const box = withAgent(options);
  await before?.(box);
  const server = box.start(["console"]);
  let url = "";
  server.child.stdout.on("data", (text) => (url += text.trim()));
  await server.until("\n");
  return { ...box, server, url };
}

/** The same with a session named `work`, and a way to open it in tabs of one browser profile. */
export async function rig(...args: Parameters<typeof served>) {
  const box = await served(...args);
  await box.run(["open", "work", "--agent", box.agent.commandLine]);
  browser ??= chromium.launch({ executablePath: CHROMIUM });
  const profile = await (await browser).newContext();
  profile.setDefaultTimeout(PATIENCE_MS);
  const errors: Error[] = [];
  profile.on("weberror", (error) => errors.push(error.error()));
  onTestFinished(async () => {
    await profile.close();
    expect(errors).toEqual([]);
  });
  async function tab(session = "work") {
    const page = await profile.newPage();
    await page.goto(box.url);
    await page.getByRole("navigation").getByText(session, { exact: true }).click();
    return page;
  }
  const killDaemon = async () => process.kill((await box.json(["daemon", "status"]))[0].pid, "SIGKILL");
  return { ...box, profile, tab, killDaemon };
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const promptBox = (page: Page) => page.getByRole("textbox", { name: "Prompt", exact: true });

export async function send(page: Page, text: string) {
  await promptBox(page).fill(text);
  await promptBox(page).press("Enter");
  await expect.poll(() => promptBox(page).inputValue(), { timeout: PATIENCE_MS }).toBe("");
}

/** Waits until the elements that match have these texts. */
export function shows(page: Page, selector: string, texts: unknown[]) {
  return expect.poll(() => page.locator(selector).allInnerTexts(), { timeout: PATIENCE_MS }).toEqual(texts);
}

export const ANSWERS = '.row[data-kind="text"]';
export const PHASES = ".prompt .phase";
export const containing = (text: string) => expect.stringContaining(text);
