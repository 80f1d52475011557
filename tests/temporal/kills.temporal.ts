import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { agentScript, isProcessRunning, startScriptedModels } from "@holdfast/testkit";
import { Client, Connection } from "@temporalio/client";
import { expect, onTestFailed, onTestFinished, test, vi } from "vitest";
import { HomeProcesses } from "../../packages/testkit/src/home-processes.js";
import { seeded } from "../chaos/random.js";
import { Program } from "./program.js";
import { startTemporal } from "./rig.js";
import { type Host, prepareHost } from "./scripted-host.js";

const SEED = process.env.KILL_SEED ?? "1";
const MAX_SESSIONS = 4;
const RELEASED_FOR_EACH_KILL = 5;
const QUEUE = "workflows";

const asks = (index: number) => index % 3 === 0;
const SCRIPTED = Array.from({ length: 59 }, (_, index) => {
  const id = `task-${index}`;
  const question = asks(index) ? [{ permission: {} }] : [];
  const text = agentScript([{ say: `${id} began ` }, { gate: id }, ...question, { say: ` ${id} ended` }]);
  return { id, agent: "scripted", text, answer: `${asks(index) ? "allow" : `${id} began `} ${id} ended` };
});
const REAL = { id: "real", agent: "claude", text: "@@run echo ran >> runs.txt @@gate real", answer: "before after" };
const TASKS = [REAL, ...SCRIPTED];

const here = (name: string) => fileURLToPath(new URL(name, import.meta.url));

/** The limit only catches a hang. */
const until = <Value>(check: () => Value | Promise<Value>) => vi.waitUntil(check, { timeout: 180_000, interval: 25 });

/** The prompts in the conversations that Claude Code itself has saved. */
function promptsOfClaude({ userHome }: Host): string[] {
  const projects = join(userHome, ".claude/projects");
  if (!existsSync(projects)) return [];
  return readdirSync(projects, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".jsonl"))
    .flatMap((file) => readFileSync(join(projects, file), "utf8").trim().split("\n"))
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === "user")
    .flatMap(({ message: { content } }) =>
      typeof content === "string" ? [content] : content.flatMap(({ text }) => text ?? []),
    );
}

async function startFleet() {
  const temporal = await startTemporal();
  onTestFinished(temporal.dispose);
  const models = await startScriptedModels();
  onTestFinished(models.dispose);
  const hosts = [0, 1, 2].map(() => prepareHost(temporal.address, models.url, MAX_SESSIONS));
  for (const host of hosts) onTestFinished(host.dispose);
  const workflows = new Program(
    [process.execPath, here("workflow-worker.mjs"), temporal.address, QUEUE, here("kill-workflows.ts")],
    { env: {}, cwd: tmpdir(), ready: /Ready for workflows/ },
  );
  onTestFinished(async () => void (await workflows.kill()));
  const workers = [workflows, ...hosts.map(({ worker }) => worker)];
  onTestFailed(() => {
    for (const { output } of workers) console.error(output.slice(-4000));
  });
  await Promise.all(workers.map((worker) => worker.start()));
  const connection = await Connection.connect({ address: temporal.address });
  onTestFinished(() => connection.close());
  return { server: temporal.server, models, hosts, workflows, client: new Client({ connection }) };
}

async function crash(program: Program): Promise<void> {
  expect(program.isRunning).toBe(true);
  await program.kill();
  await program.start();
}

async function killDaemon({ daemon }: Host): Promise<void> {
  await until(() => new HomeProcesses(daemon.home).daemons().length > 0);
  await daemon.kill();
}

/** Has the worker die as the daemon takes its next prompt, starts it again, and gives that prompt's task. */
async function crashAtPrompt({ worker, trap }: Host): Promise<string> {
  writeFileSync(trap, "");
  await until(() => !worker.isRunning);
  const [task] = readFileSync(trap, "utf8").match(/task-\d+/);
  rmSync(trap);
  await worker.start();
  return task;
}

/** The names of a workflow's activities that Temporal ran more than once, or that the workflow gave up and called anew. */
async function retriedActivities(client: Client, id: string): Promise<string[]> {
  const { events } = await client.workflow.getHandle(id).fetchHistory();
  return events.flatMap(
    ({ activityTaskStartedEventAttributes: started, activityTaskTimedOutEventAttributes: timedOut }) => {
      const retried = started?.attempt > 1 ? started : timedOut;
      if (!retried) return [];
      return events[Number(retried.scheduledEventId) - 1].activityTaskScheduledEventAttributes.activityType.name;
    },
  );
}

test(`60 tasks end and no agent gets a prompt twice, through kills with seed ${SEED}`, {
  timeout: 600_000,
}, async () => {
  const { server, models, hosts, workflows, client } = await startFleet();
  const random = seeded("temporal", SEED);
  const draw = <Item>(items: Item[]): Item => items.splice(random(items.length), 1)[0];
  const start = ({ id, agent, text }) =>
    client.workflow.start("runTask", { workflowId: id, taskQueue: QUEUE, args: [{ agent, text }] });
  const countRecords = () => hosts.flatMap(({ agent }) => agent.records()).length;
  const released = new Set<string>();
  /** The turns that wait at their gates, by their agents' own records. */
  const heldOn = ({ agent }: Host) =>
    agent.records().flatMap((it) => (it.type === "gate" && !released.has(it.name) ? it : []));
  const held = () => hosts.flatMap(heldOn);
  function release(gate: string): void {
    released.add(gate);
    for (const { agent } of hosts) agent.open(gate);
  }

  // The real agent is in mid-turn through every kill.
  await start(REAL);
  await models.reached(REAL.id);
  await Promise.all(SCRIPTED.map(start));

  const lostInTurn = [REAL.id];
  const lostAtPrompt: string[] = [];
  /** Waits for a few more steps of any agents. */
  function someSteps() {
    const moment = countRecords() + random(12);
    return until(() => countRecords() >= moment);
  }
  /** Each has the host whose turns it must hit, and is given one of those turns. */
  const kills: [Host, (task: string) => Promise<unknown>][] = hosts.flatMap((host) => [
    [host, () => someSteps().then(() => killDaemon(host))],
    [
      host,
      async (task) => {
        lostInTurn.push(task);
        lostAtPrompt.push(await crashAtPrompt(host));
      },
    ],
  ]);
  kills.push(
    [hosts[0], () => someSteps().then(() => crash(workflows))],
    [hosts[1], () => someSteps().then(() => crash(server))],
    [
      hosts[2],
      async (task) => {
        lostInTurn.push(task);
        await someSteps();
        await Promise.all([hosts[2].worker.kill(), killDaemon(hosts[2]), crash(server)]);
        await hosts[2].worker.start();
      },
    ],
  );
  while (kills.length > 0) {
    const [host, kill] = draw(kills);
    await until(() => held().length > RELEASED_FOR_EACH_KILL && heldOn(host).length >= 2);
    const [victim, neighbour] = heldOn(host);
    // Others go on, so the kill also lands among questions, ends of turns, closes, opens and first sends.
    release(neighbour.name);
    const others = held().filter(({ name }) => name !== victim.name);
    for (let count = 1; count < RELEASED_FOR_EACH_KILL; count++) release(draw(others).name);
    await kill(victim.name);
    expect(isProcessRunning(victim.pid), `The agent of ${victim.name} is still at its gate`).toBe(true);
    for (const each of hosts) expect(heldOn(each).length).toBeLessThanOrEqual(MAX_SESSIONS);
  }
  for (const { id } of SCRIPTED) release(id);
  models.open(REAL.id);

  const handleOf = (id: string) => client.workflow.getHandle(id);
  const results = await Promise.all(
    TASKS.map(({ id }) =>
      handleOf(id)
        .result()
        .catch((error) => error.cause ?? error),
    ),
  );

  expect(hosts.flatMap(({ agent }) => agent.prompts()).sort()).toEqual(SCRIPTED.map(({ text }) => text).sort());
  expect(hosts.flatMap(promptsOfClaude)).toEqual([REAL.text]);
  const runs = hosts.map(({ project }) => join(project, "runs.txt")).filter(existsSync);
  expect(runs.map((file) => readFileSync(file, "utf8"))).toEqual(["ran\n"]);
  expect(results).toMatchObject(TASKS.map(({ answer }) => ({ ending: "done", text: expect.stringContaining(answer) })));

  const agents = hosts.flatMap(({ agent }) => agent.starts());
  expect(agents).toHaveLength(SCRIPTED.length);
  expect(agents.filter(isProcessRunning)).toEqual([]);

  for (const id of lostInTurn) expect(await retriedActivities(client, id), id).toContain("holdfastFollow");
  for (const id of lostAtPrompt) expect(await retriedActivities(client, id), id).toContain("holdfastPrompt");
});
