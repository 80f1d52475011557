/** Every screen and dialog of a busy console. With `SCREENSHOTS=DIRECTORY`, a picture of each is written there. */
import { join } from "node:path";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { busyHome } from "./busy-home.js";
import { button, needsBrowser, promptBox, rig } from "./rig.js";

needsBrowser();

const SIZES = { desktop: { width: 1280, height: 800 }, phone: { width: 375, height: 720 } };
const THEMES = ["light", "dark"] as const;

/** The serious and critical faults of the screen in sight, at each size and in each theme. */
async function faultsOf(page: Page, screen: string) {
  const faults: string[] = [];
  for (const [size, viewport] of Object.entries(SIZES)) {
    await page.setViewportSize(viewport);
    for (const colorScheme of THEMES) {
      await page.emulateMedia({ colorScheme });
      const name = `${screen}-${size}-${colorScheme}`;
      if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
      // A theme changes nothing but colours.
      const runOnly = colorScheme === "dark" ? ["color-contrast", "link-in-text-block"] : undefined;
      // The long list costs most, and is the same beside every screen.
      const exclude = screen === "list" ? [] : [".entry:not([aria-current])"];
      for (const fault of await page.evaluate(inspect, { runOnly, exclude })) faults.push(`${name}: ${fault}`);
    }
  }
  await page.setViewportSize(SIZES.desktop);
  return faults;
}

/** Runs in the page. */
async function inspect({ runOnly, exclude }: { runOnly?: string[]; exclude: string[] }) {
  // The page answers a new size in the frame after it.
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const { run } = (globalThis as unknown as { axe: typeof axe }).axe;
  const { violations } = await run({ exclude }, { runOnly, resultTypes: ["violations"], preload: false });
  const scrollers = document.querySelectorAll("html, nav, main, dialog[open], .dock, .transcript > section, .review");
  return [
    ...violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}. ${failureSummary}`)),
    ...[...scrollers]
      .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)
      .map(({ localName, className }) => `${localName}.${className} scrolls sideways`),
  ];
}

test("no screen has a serious fault or scrolls sideways, in either theme, on a desktop or a phone", async () => {
  const box = await rig({ models: ["small", "large"], modes: ["default", "plan"] });
  const page = await box.tab();
  await page.getByRole("link", { name: /^Inbox/ }).click();
  const { ids } = await busyHome(box);
  // The content policy refuses a script tag, but does not bind the driver.
  await page.evaluate(axe.source);
  const go = (hash: string) => page.evaluate((to) => location.assign(`#${to}`), hash);
  async function check(screen: string, ready: string) {
    await page.locator(ready).first().waitFor();
    expect.soft(await faultsOf(page, screen)).toEqual([]);
  }
  async function visit(screen: string, hash: string, ready: string) {
    await go(hash);
    await check(screen, ready);
  }
  async function open(screen: string, name: string, ready = "dialog[open]") {
    await button(page, name).click();
    await check(screen, ready);
    await page.keyboard.press("Escape");
  }

  await check("inbox", "main .question");
  await visit("list", "sessions", '[data-view="sessions"]');
  await visit("search", "search=delay", ".hit");
  await go("new");
  await page.getByLabel("Work in a git worktree").check();
  await page.locator(".session-rules > summary").click();
  await check("new-session", ".sheet");
  await visit("handover", `handover=${ids["slow-query"]}`, ".sheet :text('slow-query')");
  await visit("question", `session=${ids.refunds}`, ".question .diff-code");
  await open("save-rule", "Save a rule…");
  await visit("form", `session=${ids.currency}`, ".question :text('Source')");
  await visit("lost", `session=${ids["react-upgrade"]}`, ".recovery");
  await go(`session=${ids.retries}`);
  await promptBox(page).fill("Add some jitter too");
  await check("chat", ".transcript .diff-code");
  await open("proof", "Prompts proved", "#proof");
  await open("rules", "Rules");
  await page.locator(".options").click();
  await check("settings", "dialog select");
  await page.keyboard.press("Escape");
  await button(page, "More actions").click();
  await open("remove", "Remove");

  await go(`changes=${ids.tutorial}`);
  await page.getByLabel("Comment on line 4", { exact: true }).first().click();
  await page.keyboard.type("Add jitter, or all clients retry at once.");
  await check("changes", ".changed-file textarea");
  await open("send-comments", "Send 1 comment…");
  await open("undo", "Undo…", "dialog li");
  await open("merge", "Merge…", "dialog :is(li, .problem)");
  await open("discard", "Discard…", "dialog input");

  // The check itself finds what is there.
  await page.locator("main").evaluate((main) => {
    main.appendChild(document.createElement("button")).style.cssText = "width: 200vw; max-width: none";
  });
  expect((await page.evaluate(inspect, { exclude: ["nav"] })).join()).toMatch(/button-name.*scrolls sideways/s);
}, 300_000);
