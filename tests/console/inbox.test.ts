import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import type { BrowserContext, Page } from "playwright-core";
import { expect, test } from "vitest";
import { withRepository } from "../cli/repository.js";
import { busyHome } from "./busy-home.js";
import { button, containing, needsBrowser, rig, shows } from "./rig.js";

needsBrowser();

const PATIENCE = { timeout: 60_000 };
const section = (title: string) => `section:has(> .section-title h3:text-is("${title}"))`;
const namesUnder = (title: string) => `${section(title)} .about strong`;
const ENDED = "Ended since you looked";
const titled = (title: string) => ({ update: { sessionUpdate: "session_info_update", title } });

async function home({ profile, url }: { profile: BrowserContext; url: string }) {
  const page = await profile.newPage();
  await page.goto(url);
  await page.getByRole("heading", { name: "Inbox" }).waitFor();
  return page;
}

function holds(page: Page, selector: string, texts: string[]) {
  return expect.poll(async () => (await page.locator(selector).allInnerTexts()).sort(), PATIENCE).toEqual(texts);
}

test("with 40 sessions, the inbox and the list sort them, and a question is answered in place", async () => {
  const box = await rig();
  await box.run(["close", "work"]);
  const { ids } = await busyHome(box);
  const page = await home(box);
  await holds(page, namesUnder("Needs you"), ["currency", "migrations", "react-upgrade", "refunds"]);
  await holds(page, namesUnder("Running"), ["api-pages", "flaky-e2e", "idempotency", "openapi", "search-box"]);
  await shows(page, `${section("Running")} time`, Array(5).fill(expect.stringMatching(/^\d+ (s|min)$/)));
  await shows(page, `${section(ENDED)} li:has-text("images")`, [expect.stringMatching(/Failed.*overloaded/s)]);
  await holds(page, ".totals li", [expect.stringMatching(/^\d+\.\d\d (EUR|USD)$/), expect.any(String)]);
  expect(await page.title()).toBe("(4) Pylon");

  await page.locator('li:has-text("migrations") .question .primary').click();
  await holds(page, namesUnder("Needs you"), ["currency", "react-upgrade", "refunds"]);
  await expect.poll(() => page.locator(namesUnder(ENDED)).first().innerText(), PATIENCE).toBe("migrations");
  box.agent.open("api-pages");
  await shows(page, ".groups details:first-child :is(summary, .entry:first-of-type strong)", [
    "handbook 8",
    "api-pages",
  ]);
  await shows(page, ".groups details:last-of-type :is(summary, .entry)", ["Closed 4"]);

  await page.keyboard.press("/");
  await page.keyboard.type("BACKOFF payments");
  await shows(page, ".entry", [expect.stringMatching(/retries Retry webhooks with backoff.*claude · \S*retries/s)]);
  await page.getByLabel("Filter sessions").fill("typo");
  await shows(page, ".entry strong", ["typo"]);
  await page.getByLabel("Filter sessions").fill("old-links");
  await shows(page, ".entry .state", ["handed over"]);
  await page.getByRole("link", { name: "Continued in links" }).click();
  expect(page.url()).toContain(ids.links);

  await page.setViewportSize({ width: 375, height: 700 });
  await page.getByText("‹ Sessions").click();
  await page.getByRole("link", { name: "Inbox" }).click();
  await page.locator(".question").first().waitFor();
  expect(await page.locator("main").evaluate((main) => main.scrollWidth)).toBeLessThanOrEqual(375);
}, 300_000);

test("an ended turn is news in every tab and after a reload, until it is opened or marked", async () => {
  const box = await rig(undefined, withRepository);
  const [one, two] = [await home(box), await home(box)];
  const cost = (amount: number) => ({
    update: { sessionUpdate: "usage_update", used: 1, size: 2, cost: { amount, currency: "USD" } },
  });
  await box.run(["prompt", "-s", "work", "--no-wait", agentScript([{ gate: "edit" }, cost(1.25)])]);
  await box.agent.reached("edit");
  writeFileSync(join(box.project, "a.txt"), "two\nthree\n");
  box.agent.open("edit");
  await shows(one, ".outcome", [expect.stringMatching(/1 file \+2 −1\s+Done/)]);
  await one.reload();
  expect(await one.getByRole("link", { name: "1 file" }).getAttribute("href")).toMatch(/^#changes=.*&turn=1$/);
  await button(one, "Mark as seen").click();
  await shows(two, namesUnder("Recent"), ["work"]);
  await two.reload();
  await shows(two, namesUnder("Recent"), ["work"]);

  await box.run(["prompt", "-s", "other", "--agent", box.agent.commandLine, agentScript([cost(2)])]);
  await box.run(["prompt", "-s", "work", "again"]);
  await shows(one, namesUnder(ENDED), ["work", "other"]);
  await shows(one, ".totals li, .usage td:last-child", ["3.25 USD", "2.00 USD", "1.25 USD"]);
  await two.locator(namesUnder(ENDED)).first().click();
  await shows(one, namesUnder(ENDED), ["other"]);
  await button(one, "Mark all as seen").click();
  await shows(two, ".entry[data-unseen]", []);
});

test("the browser is asked only at a click, and then two tabs give one notification for each event", async () => {
  const box = await rig();
  const told: string[] = [];
  await box.profile.exposeFunction("tell", (text: string) => told.push(text));
  // A headless browser shows no notification, so this stands in for its API.
  await box.profile.addInitScript(`window.Notification = class {
    static get permission() { return localStorage.permission ?? "default"; }
    static async requestPermission() { await tell("asked"); return (localStorage.permission = "granted"); }
    constructor(title, { body }) { tell(title + ": " + body); }
  }`);
  await box.run(["prompt", "-s", "work", "before"]);
  const [one, two] = [await home(box), await home(box)];
  expect(told).toEqual([]);
  await button(one, "Turn on notifications").click();
  await button(two, "Turn off notifications").waitFor();
  await box.run([
    "prompt",
    "-s",
    "work",
    "--no-wait",
    "--approve",
    "ask",
    agentScript([{ permission: { title: "Push" } }]),
  ]);
  for (const page of [one, two]) await shows(page, ".question h3", ["Push"]);
  await one.locator(".question .primary").click();
  await expect.poll(() => told, PATIENCE).toEqual(["asked", "work: Asks: Push", "work: Done"]);
  await shows(two, section("Needs you"), []);
  await one.close();
  await box.run(["prompt", "-s", "work", agentScript([{ exit: 3 }])]);
  await expect.poll(() => told.slice(3), PATIENCE).toEqual([containing("status 3")]);
});

test("search opens the turn that it found, and what it and the inbox show stays text", async () => {
  const markup = "<img class=planted src=x>";
  const box = await rig(undefined, (box) =>
    withRepository(box).git("checkout", "--quiet", "-b", "<img/class=planted>"),
  );
  const long = (word: string) => agentScript([{ say: `${word}\n\n`.repeat(60) }]);
  for (const prompt of [long("first"), `The École (a+b) ${markup}`, long("third"), agentScript([titled(markup)])])
    await box.run(["prompt", "-s", "work", prompt]);
  const page = await home(box);
  await shows(
    page,
    ".about, .entry",
    Array(2).fill(expect.stringMatching(/<img class=planted.*<img\/class=planted>/s)),
  );
  await page.keyboard.press("s");
  await page.locator("#search:focus").waitFor();
  await page.keyboard.type("école (a+b)\n");
  await shows(page, ".hit mark", ["École (a+b)"]);
  await shows(page, ".hit", [expect.stringMatching(/Turn 2.*<img class=planted/s)]);
  expect(await page.locator(".planted").count()).toBe(0);
  await page.locator(".hit a").press("Enter");
  expect(page.url()).toMatch(/#session=.*&turn=2$/);
  const found = page.locator(".prompt", { hasText: "École" });
  await expect.poll(async () => (await found.boundingBox())?.y, PATIENCE).toSatisfy((y) => y > 0 && y < 360);
  await page.goBack();
  await page.getByLabel("Text to find").fill("nowhere");
  await button(page, "Search").click();
  await shows(page, ".search [role=status]", ["No turn has that text."]);

  const { origin, hash } = new URL(box.url);
  const ask = async (text: unknown, secret = hash.split("=")[1]) => {
    const headers = { origin, authorization: `Bearer ${secret}`, "content-type": "application/json" };
    const body = JSON.stringify({ type: "search", text });
    return (await fetch(`${origin}/api/queries`, { method: "POST", headers, body })).status;
  };
  const statuses = [ask("first"), ask("first", "wrong"), ask(" "), ask("x".repeat(129)), ask(7)];
  expect(await Promise.all(statuses)).toEqual([200, 401, 400, 400, 400]);
});

test("of 5,000 sessions on a daemon with no features, few are drawn, and the keyboard finds any", async () => {
  const box = await rig();
  await box.profile.routeWebSocket(/live/, (socket) => {
    socket.connectToServer().onMessage((data) => {
      const message = JSON.parse(String(data));
      if (message.type !== "overview" || !message.list?.reset) return;
      const changed = Array.from({ length: 5000 }, (_, index) => ({
        ...message.list.changed[0],
        ...{ id: `id${index}`, name: `s${index}`, state: index % 5 ? "closed" : "parked" },
        ...{ questions: index ? 0 : 2, openQuestions: undefined },
      }));
      const daemon = { ...message.daemon, features: [] };
      socket.send(JSON.stringify({ ...message, daemon, list: { ...message.list, changed } }));
    });
  });
  const page = await home(box);
  await shows(page, `${section("Needs you")} :is(.chip, .button), .places a > :first-child`, [
    "Inbox",
    "2 questions",
    "Answer",
  ]);
  expect(await page.locator(".entry").count()).toBe(100);
  await button(page, "Show more (900)").waitFor();
  await page.keyboard.press("Tab");
  await shows(page, ":focus", ["Skip the list"]);
  await page.keyboard.press("Enter");
  await page.locator("main:focus").waitFor();
  await page.keyboard.type("jjjk");
  await shows(page, ".entry:focus strong", ["s4990"]);
  await page.keyboard.type("/s1234");
  await shows(page, ".entry strong", ["s1234"]);
  await page.keyboard.press("Enter");
  await page.locator("main:focus-within").waitFor();
  expect(page.url()).toContain("session=id1234");
});
