import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { agentScript, scriptedAgent } from "@holdfast/testkit";
import { PROOF, readTurn, reportText, startHoldfast } from "../hosts.js";
import { median, time } from "../numbers.js";
import { peakMiB } from "../processes.js";
import type { Row, Sample } from "../row.js";
import { NumberedTally } from "../tally.js";

const ATTACHES = 9;

function diskMiB(directory: string): number {
  const paths = readdirSync(directory, { recursive: true }).map((name) => join(directory, String(name)));
  return paths.reduce((sum, path) => sum + statSync(path).size, 0) / 2 ** 20;
}

async function attachAndReplay(size: number): Promise<Sample> {
  await using agent = scriptedAgent();
  await using holdfast = await startHoldfast();
  const { client, daemon } = holdfast;
  const session = await client.open({ name: "long", agent, require: PROOF });
  await readTurn(session, agentScript([{ stream: size }]), () => {});
  await session.dispose();
  // A new daemon has nothing of the log in memory, and no peak from writing it.
  await daemon.kill("SIGUSR2");
  await daemon.start();
  await client.daemonStatus();

  const times: number[] = [];
  while (times.length < ATTACHES) times.push(await time(() => client.attach("long", { require: PROOF })));
  const tally = new NumberedTally();
  const replayMs = await time(async () => {
    for await (const { event } of client.readLog("long"))
      if (event.type === "acp_updates") for (const update of event.updates) reportText(update, tally.take);
  });
  const figures = { "Replay ms": replayMs, "Daemon's peak MiB": peakMiB(daemon.pid), "Disk MiB": diskMiB(daemon.home) };
  return { value: median(times), arrived: tally.arrived, isInOrder: tally.isInOrder, figures };
}

export const row: Row = {
  title: "Attaching at the end of a log of that many updates, then replaying it",
  unit: "ms",
  sizes: [100_000, 1_000_000, 10_000_000],
  rounds: 1,
  contenders: [{ name: "Holdfast's SDK", run: attachAndReplay }],
};
