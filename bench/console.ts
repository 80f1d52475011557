/** A console for a daemon's home, and a browser to time it in. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { TestDaemon } from "@holdfast/testkit";
import { chromium, type Page } from "playwright-core";
import { CHROMIUM, NO_CHROMIUM } from "../tools/browser.js";
import { CLI } from "./hosts.js";
import { cpuMs, ifInterrupted } from "./processes.js";

const LIMIT_MS = 120_000;

export interface ServedConsole extends AsyncDisposable {
  page: Page;
  /** Goes to the link, and gives the milliseconds until the list has drawn that session. */
  load(name: string): Promise<number>;
  /** Clicks a session, and gives the milliseconds until a paragraph that ends with `words` is in view. */
  open(name: string, words: string): Promise<number>;
  /** The CPU time so far of the console's process and the daemon. */
  cpuMs(): number;
  /** The same of all the browser's processes. */
  browserCpuMs(): Promise<number>;
}

function findEntry(name: string): string {
  return `[...document.querySelectorAll("nav *")].findLast((each) => each.textContent === ${JSON.stringify(name)})`;
}

/** Runs `start` in the page, which gives a time, and counts from that to the end of the frame in which `condition` holds. */
function timeInPage(page: Page, start: string, condition: string): Promise<number> {
  return page.evaluate(`(async () => {
    const startedAt = ${start};
    do {
      if (performance.now() - startedAt > ${LIMIT_MS}) throw new Error("The console did not draw what was expected.");
      await new Promise(requestAnimationFrame);
    } while (!(${condition}));
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - startedAt;
  })()`);
}

export async function startConsole(daemon: TestDaemon): Promise<ServedConsole> {
  if (!CHROMIUM) throw new Error(NO_CHROMIUM);
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  const page = await browser.newPage();
  const devtools = await browser.newBrowserCDPSession();
  const server = spawn(process.execPath, [CLI, "--home", daemon.home, "console"], {
    env: {},
    stdio: ["ignore", "pipe", "ignore"],
  });
  const guard = ifInterrupted(() => server.kill());
  const [link] = await once(server.stdout, "data");
  return {
    page,
    async load(name) {
      await page.goto(String(link).trim(), { waitUntil: "commit" });
      return timeInPage(page, "0", findEntry(name));
    },
    open: (name, words) =>
      timeInPage(
        page,
        `[performance.now(), ${findEntry(name)}.click()][0]`,
        `[...document.querySelectorAll('.row[data-kind="text"] p')]
          .findLast((each) => each.textContent.endsWith(${JSON.stringify(words)}))
          ?.getBoundingClientRect().bottom < innerHeight`,
      ),
    cpuMs: () => cpuMs(server.pid as number) + cpuMs(daemon.pid),
    async browserCpuMs() {
      const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
      return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
    },
    async [Symbol.asyncDispose]() {
      server.kill();
      guard[Symbol.dispose]();
      await browser.close();
    },
  };
}
