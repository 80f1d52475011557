import { setTimeout as sleep } from "node:timers/promises";
import { agentScript, scriptedAgent } from "@holdfast/testkit";
import { PROOF, readTurn, startHoldfast } from "../hosts.js";
import { now, several } from "../numbers.js";
import type { Row, Sample } from "../row.js";
import { StampedTally } from "../tally.js";

/** In all, whatever their number, as more would measure how the agents share the machine. */
const UPDATES_A_SECOND = 500;
const STREAM_MS = 20_000;
const KILL_AFTER_MS = 8000;

async function timeRecovery(size: number): Promise<Sample> {
  const everyMs = (size * 1000) / UPDATES_A_SECOND;
  const updates = Math.ceil(STREAM_MS / everyMs);
  await using agent = scriptedAgent();
  await using holdfast = await startHoldfast();
  const sessions = await several(size, async () => {
    const session = await holdfast.client.open({ agent, require: PROOF });
    await readTurn(session, "hello", () => {});
    return session;
  });
  let killedAt = Number.POSITIVE_INFINITY;
  const turns = sessions.map(async (session) => {
    const tally = new StampedTally();
    let flowedAt: number | undefined;
    await readTurn(session, agentScript([{ timestamps: updates, everyMs }]), (line) => {
      tally.take(line);
      if (tally.sentAt > killedAt) flowedAt ??= now();
    });
    return { tally, ms: (flowedAt ?? Number.POSITIVE_INFINITY) - killedAt };
  });
  await sleep(KILL_AFTER_MS);
  process.kill(holdfast.daemon.pid, "SIGKILL");
  killedAt = now();
  const ends = await Promise.all(turns);
  return {
    value: Math.max(...ends.map(({ ms }) => ms)),
    arrived: ends.filter(({ tally }) => tally.arrived === updates).length,
    isInOrder: ends.every(({ tally }) => tally.isInOrder),
  };
}

export const row: Row = {
  title: "From the daemon's SIGKILL until every session has a newer update",
  unit: "ms",
  sizes: [50, 500],
  rounds: 1,
  contenders: [{ name: "Holdfast's SDK", run: timeRecovery }],
};
