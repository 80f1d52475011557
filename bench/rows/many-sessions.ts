import { agentScript, scriptedAgent } from "@holdfast/testkit";
import { BARE_PIPE, type HostedSession, PROOF, readTurn, startHoldfast } from "../hosts.js";
import { median, percentile, several } from "../numbers.js";
import { cpuMs, parentOf, peakMiB } from "../processes.js";
import type { Row, Sample } from "../row.js";
import { StampedTally } from "../tally.js";

const EVERY_MS = 20;
const START_MS = 2000;
const UPDATES = 1000;
/** Each process compiles its hot code during these first updates, which are checked but not timed. */
const WARM_UP_UPDATES = 250;

/** `parts` has the processes whose CPU time is shown, by their kind. */
async function stream(sessions: Pick<HostedSession, "prompt">[], parts: Record<string, number[]>): Promise<Sample> {
  const cpuTimes = (): number[] => Object.values(parts).map((pids) => pids.reduce((sum, pid) => sum + cpuMs(pid), 0));
  const before = cpuTimes();
  const tallies = await Promise.all(
    sessions.map(async (session, index) => {
      const tally = new StampedTally();
      // Every prompt is in before the load begins, and the sessions do not beat in step.
      const sleepMs = START_MS + (index * 1000) / sessions.length + (index % EVERY_MS);
      await session.prompt(agentScript([{ sleepMs }, { timestamps: UPDATES, everyMs: EVERY_MS }]), tally.take);
      return tally;
    }),
  );
  const costs = cpuTimes().map((ms, index) => [
    `${Object.keys(parts)[index]} µs`,
    ((ms - (before[index] ?? 0)) * 1000) / (sessions.length * UPDATES),
  ]);
  const delays = tallies.flatMap((tally) => tally.delays.slice(WARM_UP_UPDATES));
  return {
    value: percentile(delays, 99),
    arrived: tallies.filter(({ arrived }) => arrived === UPDATES).length,
    isInOrder: tallies.every(({ isInOrder }) => isInOrder),
    figures: { "p50 ms": median(delays), ...Object.fromEntries(costs) },
  };
}

async function throughPipes(size: number): Promise<Sample> {
  await using agent = scriptedAgent();
  const sessions = await several(size, () => BARE_PIPE.open(agent));
  const sample = await stream(sessions, { Agent: agent.starts(), Client: [process.pid] });
  await Promise.all(sessions.map((session) => session[Symbol.asyncDispose]()));
  return sample;
}

async function throughHoldfast(size: number): Promise<Sample> {
  await using agent = scriptedAgent();
  await using holdfast = await startHoldfast();
  const sessions = await several(size, async () => {
    const session = await holdfast.client.open({ agent, require: PROOF });
    await readTurn(session, "hello", () => {});
    return { prompt: readTurn.bind(undefined, session) };
  });
  const sample = await stream(sessions, {
    Agent: agent.starts(),
    Client: [process.pid],
    Holder: agent.starts().map(parentOf),
    Daemon: [holdfast.daemon.pid],
  });
  return { ...sample, figures: { ...sample.figures, "Daemon's peak MiB": peakMiB(holdfast.daemon.pid) } };
}

export const row: Row = {
  title: "Sessions at 50 updates a second each: the p99 delay",
  unit: "ms",
  sizes: [20, 50, 100, 200],
  rounds: 1,
  contenders: [
    { name: BARE_PIPE.name, run: throughPipes },
    { name: "Holdfast's SDK", run: throughHoldfast },
  ],
};
