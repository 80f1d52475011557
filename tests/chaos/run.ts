import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scriptedAgent } from "@holdfast/testkit";
import { Clients } from "./clients.js";
import { connectTo } from "./connect.js";
import { type AgentLine, type Evidence, type Kill, type LogLine, VICTIM_KINDS, type VictimKind } from "./evidence.js";
import { followFeed } from "./follower.js";
import { Notebook } from "./notebook.js";
import { hostProcesses, killProcess, type Victim } from "./processes.js";
import { type Random, seeded } from "./random.js";
import type { Plan, Scratch } from "./scratch.js";

const MAX_KILL_GAP_MS = 300;
/** The killer waits for the work, and not for the clock, so a slow machine makes a run longer and no emptier. */
const MIN_TURNS_PER_KILL = 2;
/** How many kills the killer may be ahead of the work, which lets kills land in each other's recovery. */
const MAX_BURST_KILLS = 8;
/** These only catch a hang. */
const STALL_MS = 180_000;
const EXIT_MS = 60_000;
const POLL_MS = 50;

export interface RunOptions {
  seed: number;
  kills: number;
  sessions: number;
  onKill(count: number, turns: number): void;
}

/** One run, from its empty scratch directory to its evidence. */
export class Run {
  readonly #scratch: Scratch;
  readonly #options: RunOptions;
  readonly #plan: Plan;
  readonly #random: Random;
  readonly #recordPaths = new Map<string, string>();
  #clients: Clients | undefined;

  constructor(scratch: Scratch, options: RunOptions) {
    this.#scratch = scratch;
    this.#options = options;
    this.#plan = { seed: options.seed, sessions: [] };
    this.#random = seeded(options.seed, "killer");
  }

  async play(): Promise<Evidence> {
    await this.#openSessions();
    const clients = new Clients(this.#scratch, this.#plan);
    this.#clients = clients;
    const finished = new AbortController();
    const following = followFeed(this.#scratch.home, finished.signal);
    const kills = await this.#killAtRandom(clients);
    writeFileSync(this.#scratch.finishPath, "");
    await this.#until("every session to complete a last turn and close", () => clients.areDone);
    finished.abort();
    const feed = await following;
    writeFileSync(join(this.#scratch.root, "feed.json"), JSON.stringify(feed));

    await using client = await connectTo(this.#scratch.home);
    const sessions = [];
    for (const [name, recordPath] of this.#recordPaths) {
      const log: LogLine[] = [];
      for await (const line of client.readLog(name)) log.push(line);
      writeFileSync(join(this.#scratch.root, `${name}.log.json`), JSON.stringify(log));
      const { notes } = new Notebook(this.#scratch.notesPath(name));
      sessions.push({ name, log, notes, agent: readAgentRecord(recordPath) });
    }
    // A daemon that a killed client launched may still be on its way to finding the home taken.
    await holdsWithin(EXIT_MS, () => this.#hosts().length <= 1);
    await client.stopDaemon();
    await holdsWithin(EXIT_MS, () => this.#hosts().length === 0);
    return { sessions, kills, feed, leftovers: this.#hosts().map(({ commandLine }) => commandLine) };
  }

  /** Ends every process of the run, and leaves its files. */
  abandon(): void {
    this.#clients?.stop();
    const deadline = performance.now() + EXIT_MS;
    for (let hosts = this.#hosts(); hosts.length > 0 && performance.now() < deadline; hosts = this.#hosts()) {
      for (const { pid } of hosts) killProcess(pid);
    }
  }

  #hosts(): ReturnType<typeof hostProcesses> {
    return hostProcesses(this.#scratch, this.#plan);
  }

  async #openSessions(): Promise<void> {
    await using client = await connectTo(this.#scratch.home);
    for (let index = 0; index < this.#options.sessions; index++) {
      const name = `s${index}`;
      const agent = agentIn(this.#scratch.root, index % 4 === 0 ? "load" : "resume");
      await using session = await client.open({ name, agent, cwd: this.#scratch.root });
      const { activeSessionId } = session;
      this.#plan.sessions.push({ name, activeSessionId, agentDirectory: dirname(agent.recordPath) });
      this.#recordPaths.set(name, agent.recordPath);
    }
    writeFileSync(this.#scratch.planPath, JSON.stringify(this.#plan));
  }

  async #killAtRandom(clients: Clients): Promise<Kill[]> {
    const kills: Kill[] = [];
    const deck: VictimKind[] = [];
    while (kills.length < this.#options.kills) {
      const turnsOwed = (kills.length - this.#random(MAX_BURST_KILLS)) * MIN_TURNS_PER_KILL;
      await this.#until("more turns to complete", () => clients.turns >= turnsOwed);
      await sleep(this.#random(MAX_KILL_GAP_MS));
      if (deck.length === 0) deck.push(...VICTIM_KINDS);
      const [kind] = deck.splice(this.#random(deck.length), 1) as [VictimKind];
      const choose = seeded(this.#options.seed, "victim", kills.length);
      await this.#until(`a ${kind} to kill`, () => {
        const kill = this.#killOne(clients, kind, choose);
        if (kill) kills.push(kill);
        return kill !== undefined;
      });
      appendFileSync(this.#scratch.killsPath, `${JSON.stringify(kills.at(-1))}\n`);
      this.#options.onKill(kills.length, clients.turns);
    }
    await this.#until("more turns to complete", () => clients.turns >= kills.length * MIN_TURNS_PER_KILL);
    return kills;
  }

  #killOne(clients: Clients, kind: VictimKind, choose: Random): Kill | undefined {
    const victims: Victim[] =
      kind === "client" ? clients.pids.map((pid) => ({ kind, pid })) : this.#hosts().filter((it) => it.kind === kind);
    if (victims.length === 0) return undefined;
    victims.sort((a, b) => b.pid - a.pid);
    // The newest is the likeliest to be in the middle of its start.
    const { pid, session } = victims[choose(3) === 0 ? 0 : choose(victims.length)] as Victim;
    const atMs = Date.now();
    return (kind === "client" ? clients.kill(pid) : killProcess(pid)) ? { kind, pid, session, atMs } : undefined;
  }

  async #until(what: string, isDone: () => boolean): Promise<void> {
    const happened = await holdsWithin(STALL_MS, () => this.#clients?.failure !== undefined || isDone());
    if (this.#clients?.failure) throw this.#clients.failure;
    if (!happened) throw new Error(`The run stalled: it waited ${STALL_MS / 1000} s for ${what}.`);
  }
}

async function holdsWithin(timeoutMs: number, isDone: () => boolean): Promise<boolean> {
  for (let polls = timeoutMs / POLL_MS; polls > 0; polls--) {
    if (isDone()) return true;
    await sleep(POLL_MS);
  }
  return false;
}

/** A scripted agent keeps its files in the temporary directory, and these belong with the run's evidence. */
function agentIn(root: string, restoresBy: "load" | "resume"): ReturnType<typeof scriptedAgent> {
  const usual = tmpdir();
  process.env.TMPDIR = root;
  try {
    // The pauses leave room for a kill under the guard.
    const steps = [{ sleepMs: 300 }];
    return scriptedAgent({
      capabilities: [restoresBy],
      steering: true,
      newSession: steps,
      resume: steps,
      load: [{ replay: true }, ...steps],
    });
  } finally {
    process.env.TMPDIR = usual;
  }
}

/** A line that SIGKILL cut short was never acted on, and has the next start's line right behind it. */
function readAgentRecord(path: string): AgentLine[] {
  const lines = readFileSync(path, "utf8").split("\n").slice(0, -1);
  return lines.map((line) => JSON.parse(line.slice(Math.max(0, line.lastIndexOf('{"type":"start"')))));
}
