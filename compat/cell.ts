/** Runs consumers as real processes, and notes what the consumer said, the wire carried and the agent got. */
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { type Agent, newScriptedAgent, newShellAgent } from "./agents.js";
import type { Daemon } from "./daemons.js";
import { runInstalled } from "./installed.js";
import { startTap } from "./tap.js";

/** The consumers, installed with one SDK as their peer. */
export interface Install {
  directory: string;
  /** Prime's client refuses the command that names an agent. */
  choosesAgent: boolean;
}

export const CONSUMERS = { pylon: ["prompt"], comet: [] } as const;
export type Consumer = keyof typeof CONSUMERS;

const PROMPTS = ["prompt", "prompt_and_wait", "follow_up", "submit_correlated_prompt"];
const OPENS = ["create", "open_session"];
const CLOSES = ["complete_owned_session", "close_session", "kill"];

/** The facts of a run, as `expected.yaml` explains them, and the consumer's output for whoever must find a fault. */
export interface Observation {
  facts: Record<string, unknown>;
  output: string;
}

/** One turn in a new session. */
export function runCell(consumer: Consumer, install: Install, daemon: Daemon): Promise<Observation> {
  return withAgent(install, daemon, (agent) => runTurn(consumer, install, daemon, agent, agent.options));
}

/** Pylon makes a session with one SDK, and takes a second turn in it with another. */
export function runAdoption(maker: Install, adopter: Install, daemon: Daemon): Promise<Observation> {
  return withAgent(maker, daemon, async (agent) => {
    const first = await runTurn("pylon", maker, daemon, agent, agent.options);
    if (first.facts.exit !== 0 || !first.route) return { ...first, facts: { maker: first.facts } };
    return runTurn("pylon", adopter, daemon, agent, ["--session", first.route]);
  });
}

async function withAgent(
  maker: Install,
  daemon: Daemon,
  use: (agent: Agent) => Promise<Observation>,
): Promise<Observation> {
  const agent = daemon.ownAgent ?? (maker.choosesAgent ? newScriptedAgent() : newShellAgent());
  try {
    return await use(agent);
  } finally {
    await agent.dispose();
  }
}

async function runTurn(
  consumer: Consumer,
  { directory }: Install,
  daemon: Daemon,
  agent: Agent,
  options: string[],
): Promise<Observation & { route?: string }> {
  const id = randomUUID().slice(0, 8);
  const text = `turn ${id}`;
  const tap = await startTap(join(directory, "..", id), daemon.socketPath, daemon.lie);
  const args = [
    ...CONSUMERS[consumer],
    "--socket",
    tap.socketPath,
    ...options,
    "--json",
    agent.promptFor?.(text) ?? text,
  ];
  const { status, stdout, stderr } = await runInstalled(directory, consumer, args, agent.env);
  tap.close();

  const said = parseReport(stdout);
  const output = stdout + stderr;
  const did = (types: string[]): boolean => tap.succeeded.some((type) => types.includes(type));
  const isClosed = did(CLOSES) && !agent.isRunning?.();
  const facts = {
    exit: status,
    error: Object(said.error).code ?? null,
    answered: said.text === text || (said.text ? said.text : false),
    sent: tap.commands
      .filter(({ type }) => PROMPTS.includes(type))
      .map(({ type }) => (type === "submit_correlated_prompt" ? "correlated" : "ordinary")),
    delivered: agent.prompts().filter((prompt) => prompt.includes(text)).length,
    session: isClosed ? "closed" : did(OPENS) ? "open" : did(["attach"]) ? "adopted" : "none",
    ...(consumer === "pylon"
      ? { mode: said.mode ?? null, reason: said.reason ?? null }
      : { cleanup: said.cleanup ?? null, leaks: [...tap.ids].some((native) => output.includes(native)) }),
  };
  return { facts, output, route: tap.commands.find(({ type }) => type === "attach")?.activeSessionId };
}

function parseReport(stdout: string): Record<string, unknown> {
  try {
    return JSON.parse(stdout);
  } catch {
    // The cell is red then, and its output is shown.
    return {};
  }
}
