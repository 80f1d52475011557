import { spawn } from "node:child_process";
import { once } from "node:events";
import { agentScript, scriptedAgent } from "@holdfast/testkit";
import { chromium, type Page } from "playwright-core";
import { CHROMIUM, NO_CHROMIUM } from "../../tools/browser.js";
import { CLI, readTurn, startHoldfast } from "../hosts.js";
import { median, percentile, time } from "../numbers.js";
import { ifInterrupted } from "../processes.js";
import type { Row, Sample } from "../row.js";

const TURN_UPDATES = 1000;
const SCROLLED_FRAMES = 300;
const PIXELS_A_FRAME = 60;
const WORDS = ["\n\nThe ", "**parser** ", "keeps ", "its ", "`rest` ", "until ", "the ", "next ", "line ", "ends. "];

/** Like an agent's turn: in each 50 updates, a tool call with a diff, then four paragraphs of Markdown and some code. */
function mixedTurn(length: number): string {
  const diff = { type: "diff", path: "lines.ts", oldText: "a\nb\nc\n", newText: "a\nB\nc\n" };
  return agentScript(
    Array.from({ length }, (_, index) => {
      const call = {
        sessionUpdate: "tool_call",
        toolCallId: `${index}`,
        title: "Edit",
        status: "completed",
        content: [diff],
      };
      const place = index % 50;
      if (place === 0) return { update: call };
      return {
        say: place === 49 ? "\n```js\nlet rest = lines.pop();\n```\n" : (WORDS[(place - 1) % WORDS.length] as string),
      };
    }),
  );
}

/** Scrolls up as a reader would, and gives the time of each frame. */
async function timeFrames(page: Page): Promise<number[]> {
  await page.getByLabel("Transcript").focus();
  return page.evaluate(`(async () => {
    const times = [];
    for (let last = await new Promise(requestAnimationFrame); times.length < ${SCROLLED_FRAMES}; ) {
      document.activeElement.scrollTop -= ${PIXELS_A_FRAME};
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times;
  })()`);
}

async function openAndScroll(size: number, isMixed: boolean): Promise<Sample> {
  if (!CHROMIUM) throw new Error(NO_CHROMIUM);
  await using agent = scriptedAgent();
  await using holdfast = await startHoldfast();
  const session = await holdfast.client.open({ agent });
  let arrived = 0;
  for (let left = size; left > 0; left -= isMixed ? TURN_UPDATES : size) {
    const turn = isMixed ? mixedTurn(Math.min(left, TURN_UPDATES)) : agentScript([{ stream: size }]);
    for await (const _update of session.prompt(turn)) arrived++;
  }
  await readTurn(session, "The end", () => {});

  const server = spawn(process.execPath, [CLI, "--home", holdfast.daemon.home, "console"], {
    env: {},
    stdio: ["ignore", "pipe", "ignore"],
  });
  using _guard = ifInterrupted(() => server.kill());
  try {
    const [link] = await once(server.stdout, "data");
    await using browser = await chromium.launch({ executablePath: CHROMIUM });
    const page = await browser.newPage();
    await page.goto(String(link).trim());
    await page.locator(".entry").waitFor();
    const value = await time(() =>
      page.evaluate(`(async () => {
        document.querySelector(".entry").click();
        const end = () => [...document.querySelectorAll(".markdown p")].find((each) => each.textContent === "The end");
        while (!(end()?.getBoundingClientRect().bottom < innerHeight)) await new Promise(requestAnimationFrame);
      })()`),
    );
    const frames = await timeFrames(page);
    const figures = { "Frame p50 ms": median(frames), "Frame p95 ms": percentile(frames, 95) };
    return { value, arrived, isInOrder: true, figures };
  } finally {
    server.kill();
  }
}

export const row: Row = {
  title: "Opening a session of that many updates at its end in the console, then scrolling",
  unit: "ms",
  sizes: [100_000, 1_000_000],
  rounds: 3,
  contenders: [
    { name: "one long answer", run: (size) => openAndScroll(size, false) },
    { name: "tools and Markdown", run: (size) => openAndScroll(size, true) },
  ],
};
