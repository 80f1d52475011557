/** The same tasks on the same hosts, through Temporal and through the plain SDK. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type ScriptedAgent, scriptedAgent } from "@holdfast/testkit";
import type { Client } from "@temporalio/client";
import { inLanes } from "../../examples/temporal/lanes.js";
import { startHostWorker, startServer, WORKFLOW_QUEUE, withWorkflows } from "../../examples/temporal/one-machine.js";
import { startHoldfast } from "../hosts.js";
import { time } from "../numbers.js";
import { cpuMs, peakMiB, scratchDirectory } from "../processes.js";
import type { Sample } from "../row.js";
import type { runTasks } from "./workflows.js";

const HOSTS = 2;
const SESSIONS_PER_HOST = 4;
const AT_ONCE: number = HOSTS * SESSIONS_PER_HOST;
const AGENT = "scripted";
const PARENT = "parent";

type Several<Each> = Each[] & AsyncDisposable;

/** Starts one for each host, in turn. */
async function onEachHost<Each extends AsyncDisposable>(
  start: (host: number) => Promise<Each>,
): Promise<Several<Each>> {
  const started: Each[] = [];
  const dispose = async (): Promise<void> => {
    for (const each of started) await each[Symbol.asyncDispose]();
  };
  try {
    while (started.length < HOSTS) started.push(await start(started.length));
  } catch (error) {
    await dispose();
    throw error;
  }
  return Object.assign(started, { [Symbol.asyncDispose]: dispose });
}

function promptsOf(size: number): string[] {
  return Array.from({ length: size }, (_, index) => `task-${index}`);
}

/** `work` gives each task's ending. `parts` has the processes whose CPU time is shown, by their kind. */
async function measure(
  agent: ScriptedAgent,
  parts: Record<string, number[]>,
  work: () => Promise<string[]>,
): Promise<Sample> {
  const cpuOf = (pids: number[]): number => pids.reduce((sum, pid) => sum + cpuMs(pid), 0);
  const before = Object.entries(parts).map(([name, pids]) => ({ name, pids, ms: cpuOf(pids) }));
  let endings: string[] = [];
  const value = await time(async () => (endings = await work()));
  const size = endings.length;
  const costs = before.map(({ name, pids, ms }) => [`${name} CPU ms`, (cpuOf(pids) - ms) / size]);
  const prompts = agent.prompts();
  return {
    value: value / 1000,
    arrived: endings.filter((ending) => ending === "done").length,
    isInOrder: prompts.length === size && new Set(prompts).size === size,
    figures: { "Wall ms": value / size, ...Object.fromEntries(costs) },
  };
}

export async function throughSdk(size: number): Promise<Sample> {
  using scratch = scratchDirectory();
  await using agent = scriptedAgent();
  await using hosts = await onEachHost(() => startHoldfast());
  const places = hosts.flatMap(({ client }) => Array.from({ length: SESSIONS_PER_HOST }, () => client));
  return await measure(agent, { Client: [process.pid], Daemon: hosts.map(({ daemon }) => daemon.pid) }, () =>
    inLanes(promptsOf(size), AT_ONCE, async (text) => {
      const client = places.pop() as (typeof places)[number];
      const session = await client.open({ name: text, agent, cwd: scratch.path, approve: "none" });
      const { stopReason } = await session.prompt(text, { id: text }).result;
      await session.close();
      places.push(client);
      return stopReason === "end_turn" ? "done" : "incomplete";
    }),
  );
}

/** The size of these workflows' histories, for one of `tasks`. */
async function weighHistories(
  client: Client,
  ids: string[],
  tasks: number,
): Promise<{ events: number; bytes: number; activities: number }> {
  const total = { events: 0, bytes: 0, activities: 0 };
  await inLanes(ids, AT_ONCE, async (id) => {
    const handle = client.workflow.getHandle(id);
    const [{ historyLength, historySize = 0 }, { events }] = await Promise.all([
      handle.describe(),
      handle.fetchHistory(),
    ]);
    total.events += historyLength / tasks;
    total.bytes += historySize / tasks;
    // Only an activity's last attempt is in the history, with its number.
    for (const event of events ?? [])
      total.activities += (event.activityTaskStartedEventAttributes?.attempt ?? 0) / tasks;
  });
  return total;
}

export async function throughTemporal(size: number): Promise<Sample> {
  using scratch = scratchDirectory();
  await using agent = scriptedAgent();
  const config = { agents: { [AGENT]: { command: agent.command, args: agent.args } } };
  mkdirSync(join(scratch.path, ".config/holdfast"), { recursive: true });
  writeFileSync(join(scratch.path, ".config/holdfast/config.jsonc"), JSON.stringify(config));
  await using server = await startServer(scratch.path);
  await using hosts = await onEachHost(() => startHoldfast());
  const { address } = server;
  const common = { address, cwd: scratch.path, maxSessions: SESSIONS_PER_HOST, env: { HOME: scratch.path } };
  await using workers = await onEachHost((host) =>
    startHostWorker({ ...common, home: hosts[host]?.daemon.home ?? "" }),
  );
  const parts = {
    Client: [process.pid],
    Daemon: hosts.map(({ daemon }) => daemon.pid),
    Worker: workers.map(({ pid }) => pid),
    Server: [server.pid],
  };
  const prompts = promptsOf(size);

  return await withWorkflows({ address, file: new URL("workflows.ts", import.meta.url) }, async (client) => {
    const options = { workflowId: PARENT, taskQueue: WORKFLOW_QUEUE };
    const sample = await measure(agent, parts, () =>
      client.workflow.execute<typeof runTasks>("runTasks", { ...options, args: [AGENT, prompts, AT_ONCE] }),
    );
    const [own, parent] = [await weighHistories(client, prompts, size), await weighHistories(client, [PARENT], size)];
    const figures = {
      Activities: own.activities,
      Events: own.events,
      Bytes: own.bytes,
      "Parent's events": parent.events,
      "Parent's bytes": parent.bytes,
      "A worker's peak MiB": Math.max(...parts.Worker.map(peakMiB)),
    };
    return { ...sample, figures: { ...sample.figures, ...figures } };
  });
}
