import { setTimeout as sleep } from "node:timers/promises";
import { agentScript, type ScriptedAgent, scriptedAgent } from "@holdfast/testkit";
import { BARE_PIPE, type HostedSession, PROOF, readTurn, startHoldfast } from "../hosts.js";
import { median, percentile, several } from "../numbers.js";
import { peakMiB } from "../processes.js";
import type { Row, Sample } from "../row.js";
import { StampedTally } from "../tally.js";

const EVERY_MS = 20;
const UPDATES = 1000;
/** Each process compiles its hot code during these first updates, which are checked but not timed. */
const WARM_UP_UPDATES = 250;

async function stream(sessions: Pick<HostedSession, "prompt">[]): Promise<Sample> {
  const tallies = await Promise.all(
    sessions.map(async (session, index) => {
      // Real sessions do not beat in step.
      await sleep((index * 1000) / sessions.length + (index % EVERY_MS));
      const tally = new StampedTally();
      await session.prompt(agentScript([{ timestamps: UPDATES, everyMs: EVERY_MS }]), tally.take);
      return tally;
    }),
  );
  const delays = tallies.flatMap((tally) => tally.delays.slice(WARM_UP_UPDATES));
  return {
    value: percentile(delays, 99),
    arrived: tallies.filter(({ arrived }) => arrived === UPDATES).length,
    isInOrder: tallies.every(({ isInOrder }) => isInOrder),
    figures: { "p50 ms": median(delays) },
  };
}

async function throughPipes(size: number): Promise<Sample> {
  await using agent = scriptedAgent();
  const sessions = await several(size, () => BARE_PIPE.open(agent));
  const sample = await stream(sessions);
  await Promise.all(sessions.map((session) => session[Symbol.asyncDispose]()));
  return sample;
}

async function throughHoldfast(size: number): Promise<Sample> {
  await using agent: ScriptedAgent = scriptedAgent();
  await using holdfast = await startHoldfast();
  const sessions = await several(size, async () => {
    const session = await holdfast.client.open({ agent, require: PROOF });
    await readTurn(session, "hello", () => {});
    return { prompt: readTurn.bind(undefined, session) };
  });
  const sample = await stream(sessions);
  return { ...sample, figures: { ...sample.figures, "Daemon's peak MiB": peakMiB(holdfast.daemon.pid) } };
}

export const row: Row = {
  title: "Sessions at 50 updates a second each: the p99 delay",
  unit: "ms",
  sizes: [20, 200],
  rounds: 1,
  contenders: [
    { name: BARE_PIPE.name, run: throughPipes },
    { name: "Holdfast's SDK", run: throughHoldfast },
  ],
};
