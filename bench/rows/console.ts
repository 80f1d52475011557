import { agentScript, scriptedAgent } from "@holdfast/testkit";
import type { Page } from "playwright-core";
import { startConsole } from "../console.js";
import { readTurn, startHoldfast } from "../hosts.js";
import { median, percentile } from "../numbers.js";
import type { Row, Sample } from "../row.js";

const NAME = "measured";
const LAST_WORDS = "The end";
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
  await using agent = scriptedAgent();
  await using holdfast = await startHoldfast();
  const session = await holdfast.client.open({ agent, name: NAME });
  let arrived = 0;
  for (let left = size; left > 0; left -= isMixed ? TURN_UPDATES : size) {
    const turn = isMixed ? mixedTurn(Math.min(left, TURN_UPDATES)) : agentScript([{ stream: size }]);
    for await (const _update of session.prompt(turn)) arrived++;
  }
  await readTurn(session, LAST_WORDS, () => {});

  await using served = await startConsole(holdfast.daemon);
  const { page } = served;
  await served.load(NAME);
  const cpuBefore = served.cpuMs();
  const value = await served.open(NAME, LAST_WORDS);
  const cpu = served.cpuMs() - cpuBefore;
  const frames = await timeFrames(page);
  const figures = {
    "Console's and daemon's CPU ms": cpu,
    "Frame p50 ms": median(frames),
    "Frame p95 ms": percentile(frames, 95),
  };
  return { value, arrived, isInOrder: true, figures };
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
