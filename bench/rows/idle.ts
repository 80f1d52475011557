import { setTimeout as sleep } from "node:timers/promises";
import { type ScriptedAgent, scriptedAgent } from "@holdfast/testkit";
import { readTurn, startHoldfast } from "../hosts.js";
import { median, several } from "../numbers.js";
import { ACPX } from "../peers.js";
import { cpuMs, parentOf, pssMiB } from "../processes.js";
import type { Row, Sample } from "../row.js";

/** V8 gives memory back only after some seconds of rest. */
const REST_MS = 15_000;
const WATCH_MS = 10_000;

/** Weighs the parent of each running agent, which is what its host keeps for the session. */
async function weigh(agent: ScriptedAgent, size: number, daemon?: number): Promise<Sample> {
  const hosts = agent.starts().slice(-size).map(parentOf);
  const cpuOfAll = (): number => [...hosts, ...(daemon ? [daemon] : [])].reduce((sum, pid) => sum + cpuMs(pid), 0);
  await sleep(REST_MS);
  const cpuBefore = cpuOfAll();
  await sleep(WATCH_MS);
  const figures = { "CPU ms in 10 s": cpuOfAll() - cpuBefore, ...(daemon && { "Daemon MiB": pssMiB(daemon) }) };
  return { value: median(hosts.map(pssMiB)), arrived: new Set(hosts).size, isInOrder: true, figures };
}

async function weighHoldfast(size: number): Promise<Sample> {
  await using agent = scriptedAgent({ capabilities: ["load"] });
  await using holdfast = await startHoldfast();
  await several(size, async () => {
    await using session = await holdfast.client.open({ agent });
    await readTurn(session, "hello", () => {});
  });
  return await weigh(agent, size, holdfast.daemon.pid);
}

async function weighAcpx(size: number): Promise<Sample> {
  await using agent = scriptedAgent({ capabilities: ["load"] });
  const sessions = await several(size, () => ACPX.open(agent));
  try {
    for (const session of sessions) await session.prompt("hello", () => {});
    return await weigh(agent, size);
  } finally {
    for (const session of sessions) await session[Symbol.asyncDispose]();
  }
}

export const row: Row = {
  title: "Idle sessions: the PSS of each one's host process",
  unit: "MiB",
  sizes: [10, 100],
  rounds: 1,
  contenders: [
    { name: "Holdfast", run: weighHoldfast },
    { name: ACPX.name, isPeer: true, maxSize: 10, run: weighAcpx },
  ],
};
