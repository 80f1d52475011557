import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { scriptedAgent, type TestDaemon } from "@holdfast/testkit";
import { timeChat } from "../aged/chat.js";
import { promptPeakMiB, repeatedOutputMiB, storeMiB } from "../aged/payloads.js";
import { Streams } from "../aged/streams.js";
import { renderTargets } from "../aged/targets.js";
import { LONG_SESSION, RARE_WORD, writeAgedHome } from "../aged-home.js";
import { type Build, CURRENT_BUILD, loadBuild, withLastRelease } from "../builds.js";
import { PROOF, readTurn } from "../hosts.js";
import { median, time } from "../numbers.js";
import { run, scratchDirectory, untilQuiet } from "../processes.js";
import { format } from "../report.js";
import type { Row, Sample } from "../row.js";

/** The longest wait for a command, for the index or for the conversion. */
const LIMIT_MS = Number(process.env.AGED_LIMIT_S ?? 60) * 1000;
/** Printing the long log shows its stalls well before its end. */
const LOG_MS = 8000;
const QUICK_RUNS = 21;
const PROCESS_RUNS = 3;
const QUIET_MS = 1000;
const LAST_WORDS = "The end of the log";

/** One run's figures, each printed as it comes. */
class Figures {
  readonly all: Record<string, number> = {};
  isWhole = true;
  readonly #label: string;

  constructor(label: string) {
    this.#label = label;
  }

  add(title: string, value: number): void {
    this.all[title] = value;
    console.error(`${this.#label}: ${title}: ${format(value)}`);
  }

  /** Gives `work` a bounded time. If it fails, its figures are missing and the run goes on. */
  async attempt(title: string, work: () => Promise<unknown>, limitMs: number = LIMIT_MS): Promise<void> {
    const overdue = delay(limitMs, undefined, { ref: false }).then(() => {
      throw new Error(`It took over ${limitMs / 1000} s.`);
    });
    await Promise.race([work(), overdue]).catch((error: Error) => {
      this.isWhole = false;
      console.error(`${this.#label}: ${title}: FAILED. ${error.message}`);
    });
  }
}

async function medianOf(runs: number, measure: () => Promise<number>): Promise<number> {
  const values: number[] = [];
  while (values.length < runs) values.push(await measure());
  return median(values);
}

function timeStarts(daemon: TestDaemon): Promise<number> {
  return medianOf(PROCESS_RUNS, async () => {
    await daemon.kill("SIGTERM");
    return time(() => daemon.start());
  });
}

async function measureHome(
  build: Build,
  size: number,
  figures: Figures,
): Promise<Pick<Sample, "arrived" | "isInOrder">> {
  const { cli, sdk, testkit } = await loadBuild(build);
  await using agent = scriptedAgent({ capabilities: ["resume"] });
  await using daemon = testkit.prepareTestDaemon({ env: {} });
  const { home } = daemon;
  writeAgedHome(home, size, agent);
  figures.add("store at first, MiB", storeMiB(home));
  figures.add("first start, ms", await time(() => daemon.start()));
  figures.add("start, ms", await timeStarts(daemon));
  {
    await using fresh = await testkit.startTestDaemon({ env: {} });
    figures.add("start of a new home, ms", await timeStarts(fresh));
  }

  await using client = await sdk.connect({ home, env: {} });
  const arrived = (await client.listSessions()).filter(({ name }) => /^s\d+$/.test(name ?? "")).length;
  const streams = await Streams.open(client, agent);
  const holdfast = [process.execPath, cli, "--home", home];
  const beside = async (title: string, measure: () => Promise<number | undefined>): Promise<void> => {
    const work = async (): Promise<void> => {
      const ms = await measure();
      if (ms !== undefined) figures.add(`${title}, ms`, ms);
    };
    figures.add(`${title}, stall ms`, await streams.longestStallMs(() => figures.attempt(title, work), LIMIT_MS));
  };
  const call = (title: string, work: () => Promise<unknown>, runs = QUICK_RUNS): Promise<void> =>
    beside(title, () => medianOf(runs, () => time(work)));
  // What prints much has a process of its own, or reading it would delay the streams' client.
  const command = (title: string, args: string[], runs = 1): Promise<void> =>
    call(title, () => run([...holdfast, ...args], { signal: AbortSignal.timeout(LIMIT_MS) }), runs);
  const search = async (): Promise<void> => {
    if ((await client.search(RARE_WORD)).matches.length !== 3) throw new Error("The search found other matches.");
  };
  const isCurrent = build === CURRENT_BUILD;

  await streams.start(LIMIT_MS);
  await beside("no command", () => delay(QUIET_MS, undefined));
  await call("status", () => client.sessionStatus(LONG_SESSION));
  await call("wait", () => client.waitForIdle(LONG_SESSION));
  const prompt = async (): Promise<void> => {
    await using session = await client.attach(LONG_SESSION, { require: PROOF });
    await readTurn(session, LAST_WORDS, () => {});
  };
  await call("prompt that restores", prompt, 1);
  await call("prompt", prompt);
  await beside("chat", () =>
    medianOf(PROCESS_RUNS, () => timeChat([...holdfast, "attach", LONG_SESSION], LAST_WORDS, LIMIT_MS)),
  );
  await command("ls", ["ls"], PROCESS_RUNS);
  if (isCurrent) await command("ls --limit 20", ["ls", "--limit", "20"], PROCESS_RUNS);
  await call("first search", search, 1);
  if (isCurrent) {
    await beside("indexing", () => delay(2 * QUIET_MS, undefined));
    await streams.stop();
    await figures.attempt("the rest of indexing", async () => {
      figures.add("the rest of indexing, ms", await time(() => untilQuiet(daemon.pid)));
    });
    await streams.start(LIMIT_MS);
    await call("search", search, PROCESS_RUNS);
  }
  await command("health", ["health"]);
  // Deleting the copy holds up this process, which reads the streams, so it waits until they have stopped.
  using scratch = scratchDirectory();
  await command("backup", ["backup", join(scratch.path, "backup")]);
  await beside("log", async () => {
    const signal = AbortSignal.timeout(LOG_MS);
    return time(() => run([...holdfast, "log", LONG_SESSION], { signal })).catch((error) => {
      if (!signal.aborted) throw error;
      return undefined;
    });
  });
  await command("prune of nothing", ["prune", "--older-than", "1000d"]);
  await client.closeSession(LONG_SESSION);
  await command("rm of a short session", ["rm", "s0"]);
  await command("rm of the long session", ["rm", LONG_SESSION]);
  await command("prune of three months", ["prune", "--older-than", "274d"]);

  // A store from 0.2.0 is converted only while no turn runs.
  await streams.stop();
  await figures.attempt("giving space back", async () => {
    const startedAt = performance.now();
    await client.prune({ olderThanMs: 1000 * 86_400_000 });
    while (storeMiB(home) >= (figures.all["store at first, MiB"] as number))
      await delay(100, undefined, { ref: false });
    figures.add("giving space back, ms", performance.now() - startedAt);
  });
  figures.add("store once idle, MiB", storeMiB(home));
  await streams.start(LIMIT_MS);
  await command("prune of three more", ["prune", "--older-than", "183d"]);
  figures.add("store at last, MiB", storeMiB(home));
  await streams.stop();
  return { arrived, isInOrder: streams.isInOrder };
}

async function measure(build: Build, size: number): Promise<Sample> {
  const figures = new Figures(`${build.name}, ${size}`);
  let outcome = { arrived: 0, isInOrder: false };
  try {
    outcome = await measureHome(build, size, figures);
  } catch (error) {
    console.error(`${build.name}, ${size}: the rest is left out. ${(error as Error).message}`);
  }
  await figures.attempt("big payloads", async () => {
    for (const kB of [60, 120])
      figures.add(`repeated output of ${kB} KB, MiB`, await repeatedOutputMiB(build, kB * 1000));
    figures.add("prompt of 32 MiB, growth of the peak, MiB", await promptPeakMiB(build, 32 * 2 ** 20));
  });
  const stalls = Object.entries(figures.all).flatMap(([title, ms]) => (title.endsWith("stall ms") ? ms : []));
  return { ...outcome, ...(!figures.isWhole && { arrived: 0 }), value: Math.max(...stalls), figures: figures.all };
}

export const row: Row = {
  title: "A year-old home of that many sessions: each command beside ten streams",
  unit: "ms",
  sizes: [500, 5000],
  rounds: 1,
  // The release takes minutes, so `--no-peers` leaves it out.
  contenders: withLastRelease((build) => ({
    name: build.name,
    isPeer: build !== CURRENT_BUILD,
    run: (size) => measure(build, size),
  })).map((contender) => ({ ...contender, comparedWith: undefined })),
  render: (all) => renderTargets(all, CURRENT_BUILD.name),
};
