/** The real Prime Agent, from a checkout that was built elsewhere. It gets a scratch home and a model on loopback. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { DaemonClient } from "@holdfast/agent-connection";
import type { Daemon } from "./daemons.js";
import { startEchoModel } from "./echo-model.js";

const MIN_NODE_MAJOR = 22;
const START_TIMEOUT_MS = 120_000;
const STOP_TIMEOUT_MS = 30_000;
const POLL_MS = 100;

export interface Prime {
  cli: string;
  /** The source of a module that stands for its SDK. */
  entryPoint: string;
}

export function findPrime(checkout: string): Prime {
  const dist = join(checkout, "packages/coding-agent/dist");
  const [cli, sdk] = [join(dist, "bundle/cli.js"), join(dist, "index.js")];
  const missing = [cli, sdk].find((path) => !existsSync(path));
  if (missing) throw new Error(`${missing} is missing. Give --prime the root of a built checkout of Prime Agent.`);
  if (Number.parseInt(process.versions.node, 10) < MIN_NODE_MAJOR) {
    throw new Error(`Prime Agent needs Node ${MIN_NODE_MAJOR} or later. Put one first on PATH.`);
  }
  return { cli, entryPoint: `export * from ${JSON.stringify(pathToFileURL(sdk))};` };
}

export async function startPrimeDaemon({ cli }: Prime, scratch: string): Promise<Daemon> {
  const model = await startEchoModel();
  const home = join(scratch, "prime");
  const socketPath = join(home, "daemon.sock");
  writeSettings(join(home, ".prime/agent"), model.baseUrl);
  const env = {
    HOME: home,
    TMPDIR: home,
    PI_OFFLINE: "1",
    PRIME_AGENT_TELEMETRY: "0",
    // Or it would install a Python for its tools, which no cell uses.
    PRIME_AGENT_KERNEL_PYTHON: join(home, "no-python"),
  };
  const args = [cli, "--mode", "daemon", "--daemon-socket", socketPath];
  const child = spawn(process.execPath, args, { cwd: home, env, stdio: ["ignore", "ignore", "pipe"] });
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  const exited = once(child, "exit");
  process.on("exit", () => child.kill());

  const daemon: Daemon = {
    socketPath,
    // Prime is its own agent, so what reached the agent is what reached the model.
    ownAgent: { options: [], env, prompts: model.prompts, dispose() {} },
    async dispose() {
      await ask(socketPath, "shutdown").catch(() => child.kill());
      const timer = setTimeout(() => child.kill("SIGKILL"), STOP_TIMEOUT_MS);
      await exited;
      clearTimeout(timer);
      child.stderr.destroy();
      model.close();
    },
  };
  for (const deadline = Date.now() + START_TIMEOUT_MS; child.exitCode === null && Date.now() < deadline; ) {
    if (await ask(socketPath).catch(() => false)) return daemon;
    await sleep(POLL_MS);
  }
  await daemon.dispose();
  throw new Error(`Prime Agent's daemon did not start. ${stderr}`);
}

function writeSettings(directory: string, baseUrl: string): void {
  const scripted = { baseUrl, api: "openai-completions", apiKey: "unused", models: [{ id: "scripted" }] };
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, "models.json"), JSON.stringify({ providers: { scripted } }));
  writeFileSync(
    join(directory, "settings.json"),
    JSON.stringify({ defaultProvider: "scripted", defaultModel: "scripted" }),
  );
}

/** Waits for the hello, and sends the command if there is one. */
async function ask(socketPath: string, type?: "shutdown"): Promise<boolean> {
  const client = new DaemonClient(socketPath);
  try {
    await client.connect();
    await client.waitForHello();
    return type === undefined || (await client.request({ type })).success;
  } finally {
    client.close();
  }
}
