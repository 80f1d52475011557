import { setTimeout as delay } from "node:timers/promises";
import { connect } from "@holdfast/agent-connection";
import { prepareTestDaemon, scriptedAgent } from "@holdfast/testkit";
import { LONG_SESSION, RARE_WORD, writeAgedHome } from "../aged-home.js";
import { type ServedConsole, startConsole } from "../console.js";
import { readTurn } from "../hosts.js";
import { untilQuiet } from "../processes.js";
import type { Row, Sample } from "../row.js";

const LAST_WORDS = "The end of the log";
/** The daemon indexes the last write within 30 s, and V8 collects its garbage for some seconds after work. */
const REST_MS = 45_000;
const WATCH_MS = 20_000;

async function idleFigures(served: ServedConsole, place: string): Promise<Record<string, number>> {
  await delay(REST_MS);
  const [servers, browser] = [served.cpuMs(), await served.browserCpuMs()];
  await delay(WATCH_MS);
  return {
    [`Idle ${place}, % of a core`]: (100 * (served.cpuMs() - servers)) / WATCH_MS,
    [`Browser ${place}, %`]: (100 * ((await served.browserCpuMs()) - browser)) / WATCH_MS,
  };
}

async function measure(size: number): Promise<Sample> {
  await using agent = scriptedAgent({ capabilities: ["resume"] });
  await using daemon = prepareTestDaemon({ env: {} });
  writeAgedHome(daemon.home, size, agent);
  await daemon.start();
  await using client = await connect({ home: daemon.home, env: {} });
  const arrived = (await client.listSessions()).filter(({ name }) => name !== LONG_SESSION).length;
  {
    // This puts the long session first in the list, and gives it words to wait for.
    await using session = await client.attach(LONG_SESSION);
    await readTurn(session, LAST_WORDS, () => {});
  }
  // A daemon indexes an old home once, soon after its start. A search makes that begin now.
  await client.search(RARE_WORD);
  // On a busy machine it gets only a few percent of a core.
  await untilQuiet(daemon.pid, 0);

  await using served = await startConsole(daemon);
  const value = await served.load(LONG_SESSION);
  const figures = {
    ...(await idleFigures(served, "at home")),
    "Long session ms": await served.open(LONG_SESSION, LAST_WORDS),
    ...(await idleFigures(served, "in it")),
  };
  return { value, arrived, isInOrder: true, figures };
}

export const row: Row = {
  title: "The console on a year-old home of that many sessions: its first page, and what it uses when idle",
  unit: "ms",
  sizes: [500, 5000],
  rounds: 1,
  contenders: [{ name: "Holdfast", run: measure }],
};
