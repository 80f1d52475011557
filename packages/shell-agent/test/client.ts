import { spawn, spawnSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const PROGRAM = fileURLToPath(new URL("../dist/shell-agent.js", import.meta.url));

export function scratchDirectory() {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "holdfast-test-")));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export function isRunning(pid) {
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
  return state !== "" && !state.startsWith("Z");
}

/** Starts the agent as a holder does, in a session of its own, and speaks ACP to it. */
export function startAgent(env, { detached = true, command = [process.execPath, PROGRAM] } = {}) {
  const child = spawn(command[0], command.slice(1), { env, detached });
  const exited = once(child, "close");
  onTestFinished(async () => {
    child.stdout.resume();
    child.stdin.end();
    await exited;
  });
  const events = new EventEmitter();
  const agent = { child, exited, updates: [], output: "", stderr: "", request, notify, untilOutput };
  let lastId = 0;
  let partial = "";
  child.stdin.on("error", () => {});
  child.stderr.on("data", (bytes) => {
    agent.stderr += bytes;
  });
  child.stdout.setEncoding("utf8").on("data", (text) => {
    const lines = (partial + text).split("\n");
    partial = lines.pop();
    for (const message of lines.map((line) => JSON.parse(line))) {
      const update = message.params?.update;
      if (update?.sessionUpdate === "agent_message_chunk") agent.output += update.content.text;
      else if (update) agent.updates.push(update);
      events.emit(update ? "update" : `response ${message.id}`, message);
    }
  });

  function notify(method, params, id) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  }
  async function request(method, params) {
    notify(method, params, ++lastId);
    const [response] = await Promise.race([once(events, `response ${lastId}`), exited.then(() => [{ exited: true }])]);
    return response;
  }
  async function untilOutput(text) {
    while (!agent.output.includes(text)) await once(events, "update");
  }
  return agent;
}

export async function startShell(env, options) {
  const cwd = scratchDirectory();
  const agent = startAgent({ HOME: cwd, ...env }, options);
  await agent.request("initialize", { protocolVersion: 1 });
  const { sessionId } = (await agent.request("session/new", { cwd, mcpServers: [] })).result;
  const cancel = () => agent.notify("session/cancel", { sessionId });
  async function run(prompt) {
    agent.output = "";
    agent.updates = [];
    const { result, ...rest } = await agent.request("session/prompt", {
      sessionId,
      prompt: typeof prompt === "string" ? [{ type: "text", text: prompt }] : prompt,
    });
    return { output: agent.output, ...agent.updates.at(-1)?.rawOutput, ...(result ?? rest) };
  }
  return Object.assign(agent, { cwd, sessionId, run, cancel });
}
