/** Runs an agent's own CLI with Holdfast's hooks installed. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";
import { all } from "../api/rig.js";
import { installAgent } from "./agents.js";
import { type Rig, startRig } from "./rig.js";

const PROGRAMS = {
  claude: `@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}/claude`,
  codex: ".bin/codex",
  gemini: ".bin/gemini",
};

export async function rigWithHooks(agent: keyof typeof PROGRAMS, env = {}) {
  const rig = await startRig(agent, { env });
  onTestFinished(() => rig.dispose());
  expect(await rig.holdfast("hooks", "install", agent)).toMatchObject({ exitCode: 0 });
  if (agent === "codex") await trustHooks(rig);
  return rig;
}

/** Starts the agent's own CLI. */
export function startCli(rig: Rig, args: string[], env = {}) {
  const child = spawn(join(installAgent(rig.agent), PROGRAMS[rig.agent]), args, {
    cwd: rig.project,
    env: { ...rig.env, ...env },
    stdio: ["pipe", "pipe", "ignore"],
  });
  const ended = once(child, "exit");
  onTestFinished(async () => {
    child.kill();
    await ended;
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    child,
    send: (message) => child.stdin.write(`${JSON.stringify(message)}\n`),
    async next(matches) {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        if (matches(JSON.parse(line.value))) return JSON.parse(line.value);
      }
      throw new Error(`${rig.agent} ended first.`);
    },
    async end() {
      child.stdin.end();
      await ended;
    },
  };
}

async function listCodexHooks(rig: Rig) {
  const server = startCli(rig, ["app-server"]);
  server.send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } });
  await server.next(({ id }) => id === 1);
  server.send({ id: 2, method: "hooks/list", params: {} });
  const { result } = await server.next(({ id }) => id === 2);
  await server.end();
  return result.data[0];
}

/** Stores in the scratch config what Codex does when its user trusts the hooks. */
async function trustHooks(rig: Rig) {
  const { hooks, warnings } = await listCodexHooks(rig);
  expect([hooks.length, warnings]).toEqual([5, []]);
  for (const { key, currentHash } of hooks) {
    const state = `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
    appendFileSync(join(rig.home, ".codex/config.toml"), state);
  }
}

/** The prompts, edited files and endings of every session. */
export async function story({ client }: Rig) {
  const told: string[] = [];
  for (const { activeSessionId } of await client.listSessions()) {
    const items = await all(client.transcript(activeSessionId));
    for (const item of new Map(items.map((item) => [item.key, item])).values()) {
      if (item.type === "prompt") told.push(item.text.split(" @@")[0]);
      if (item.type === "tool") told.push(...item.paths);
      if (item.type === "outcome") told.push(item.ending);
    }
  }
  return told;
}

/** Runs a session of the agent under Holdfast, and gives the names of all sessions after its close. */
export async function sessionsAfterHostedTurn(agent: keyof typeof PROGRAMS) {
  const rig = await rigWithHooks(agent);
  expect(await rig.holdfast("prompt", "-s", "a", "--agent", agent, "@@say hi")).toMatchObject({ exitCode: 0 });
  await rig.holdfast("close", "a");
  return (await rig.client.listSessions()).map(({ name }) => name);
}
