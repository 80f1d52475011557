import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { ANSWERS, button, needsBrowser, PHASES, rig, send, shows } from "./rig.js";

needsBrowser();

const lines = (length: number, line: (index: number) => string) => Array.from({ length }, (_, index) => line(index));
/** Chunks that end anywhere, as a model's do. */
const streamed = (text: string, size = 700) => text.match(new RegExp(`.{1,${size}}`, "gs")).map((say) => ({ say }));

async function opened() {
  const box = await rig();
  await box.profile.grantPermissions(["clipboard-read", "clipboard-write"]);
  const page = await box.tab();
  let turns = 0;
  async function answer(text: string, size?: number) {
    await box.run(["prompt", "-s", "work", "-"], {
      input: agentScript([...streamed(text, size), { say: `\n\nEnd ${++turns}` }]),
    });
    await page
      .locator(ANSWERS)
      .getByText(new RegExp(`End ${turns}$`))
      .waitFor();
  }
  return { ...box, page, answer, clipboard: () => page.evaluate(() => navigator.clipboard.readText()) };
}

test("a long answer is drawn as a short one is", async () => {
  const { page, answer } = await opened();
  await page.setViewportSize({ width: 375, height: 30_000 });
  const words = "some words that take up room ".repeat(3);
  const blocks = [
    ["See [the manual][Docs] and this.[^note]"],
    ["|a|b|c|d|e|f|", "|-|-|-|-|-|-|", ...lines(60, (row) => `|${row}${"|1234567890123456".repeat(5)}|`)],
    ["---"],
    lines(60, (item) => `- outer ${item}\n  - ${words}\n\n    ~~~\n    a\n\n    b\n    ~~~`),
    ["## Steps"],
    lines(60, () => `1. ${words}\n`),
    ["[docs]: https://docs.example/", "", "[^note]: A footnote."],
  ];
  await answer(blocks.map((block) => block.join("\n")).join("\n\n"));
  const counts = {
    table: 1,
    "tbody tr": 60,
    "ul ul li": 60,
    "ul ul pre": 60,
    ".markdown > ol > li": 60,
    "ol[start]": 0,
  };
  for (const [selector, count] of Object.entries(counts))
    expect([selector, await page.locator(`${ANSWERS} ${selector}`).count()]).toEqual([selector, count]);
  expect(await page.getByRole("link", { name: "the manual" }).getAttribute("href")).toBe("https://docs.example/");
  await shows(page, ".footnotes li", [expect.stringContaining("A footnote.")]);
  expect((await page.locator(`${ANSWERS} hr`).boundingBox()).width).toBeGreaterThan(300);
  expect(await page.locator("table").evaluate((table) => table.scrollWidth - table.clientWidth)).toBeGreaterThan(300);
  expect((await page.locator("tbody tr").first().boundingBox()).height).toBeLessThan(40);

  // These are too long to be drawn at once.
  await answer(lines(400, (item) => `1. step ${item + 1} ${words}`).join("\n"), 5000);
  await page.setViewportSize({ width: 1200, height: 30_000 });
  const steps = page.locator("ol:has(li:text-matches('^step'))");
  const starts = await steps.evaluateAll((lists) => lists.map((list) => [list.start, list.textContent.split(" ")[1]]));
  expect(starts.length).toBeGreaterThan(1);
  for (const [start, step] of starts) expect(String(start)).toBe(step);
  await answer(["|n|words|", "|-|-|", ...lines(400, (row) => `|${row}|${words}|`)].join("\n"), 5000);
  await expect.poll(() => page.locator("table:has(th:text-is('words')) tbody tr").count()).toBe(400);
});

test("code is copied whole, by selection or by its button, and a huge block is drawn in parts", async () => {
  const { page, answer, clipboard } = await opened();
  const code = (length: number) => lines(length, (line) => `const value${line} = "<b>" + ${line} * 1000;`).join("\n");
  await answer(`Here:\n\n\`\`\`js\n${code(400)}\n\`\`\`\n\n${"Some prose.\n\n".repeat(400)}`);
  await page.getByLabel("Transcript").press("Home");
  await page.locator(`${ANSWERS} pre`).selectText();
  await page.getByLabel("Transcript").press("End");
  await page.getByText("End 1", { exact: true }).waitFor();
  await page.keyboard.press("ControlOrMeta+c");
  expect((await clipboard()).trimEnd()).toBe(code(400));

  await answer(`\`\`\`js\n${code(15_000)}\n\`\`\``, 60_000);
  await page.reload();
  await page.getByText("End 2", { exact: true }).waitFor();
  await button(page, "Copy").last().click();
  await button(page, "Copied").waitFor();
  expect(await clipboard()).toBe(code(15_000));
  expect((await page.locator(ANSWERS).allTextContents()).join("").length).toBeLessThan(300_000);
});

test("a huge line is drawn in parts", async () => {
  const { page, answer } = await opened();
  await answer("word ".repeat(100_000), 60_000);
  expect((await page.locator(ANSWERS).allTextContents()).join("").length).toBeLessThan(50_000);
});

test("a carriage return writes over its line", async () => {
  const { run, tab } = await rig();
  await run(["open", "commands", "--agent", "shell"]);
  const shell = await tab("commands");
  await send(
    shell,
    String.raw`printf 'one\r\n'; printf '%s%%\r' $(seq 1000); printf 'long line\r\033[Kdone\nabc\rX\n'`,
  );
  await shows(shell, PHASES, ["completed"]);
  expect((await shell.locator(ANSWERS).allTextContents()).join("")).toBe("one\ndone\nXbc\n");
});
