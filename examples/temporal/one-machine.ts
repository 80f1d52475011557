/** The processes of a fleet, all on this machine: Temporal's development server, and a worker for each host. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client, Connection } from "@temporalio/client";
import { DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { installTemporal } from "../../tools/outside-programs.js";

const LOOPBACK = "127.0.0.1";
const MAX_OUTPUT_LENGTH = 16_384;
const WORKER: string = fileURLToPath(
  new URL("dist/holdfast-temporal.js", import.meta.resolve("@holdfast/temporal/package.json")),
);
export const HOLDFAST: string = fileURLToPath(new URL("../../apps/cli/dist/holdfast.js", import.meta.url));
export const WORKFLOW_QUEUE = "workflows";

export interface Service extends AsyncDisposable {
  pid: number;
  /** Rejects, with what it printed, when it ends. */
  ended: Promise<never>;
}

/** Resolves once the program has printed `ready`. */
async function startService(
  [command = "", ...args]: string[],
  options: { cwd: string; env: NodeJS.ProcessEnv },
  ready: RegExp,
): Promise<Service> {
  const child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const kill = (): boolean => child.kill("SIGKILL");
  process.prependListener("exit", kill);
  let output = "";
  const ended = once(child, "close").then(([code, signal]) => {
    process.off("exit", kill);
    throw new Error(`${[command, ...args].join(" ")} ended with ${signal ?? code}.\n${output}`);
  });
  await new Promise<void>((resolve, reject) => {
    ended.catch(reject);
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        output = (output + text).slice(-MAX_OUTPUT_LENGTH);
        if (ready.test(output)) resolve();
      });
    }
  });
  return {
    pid: child.pid as number,
    ended,
    async [Symbol.asyncDispose]() {
      kill();
      await ended.catch(() => {});
    },
  };
}

/** It keeps its histories in memory. */
export async function startServer(directory: string): Promise<Service & { address: string }> {
  const temporal = installTemporal();
  const probe = createServer().listen(0, LOOPBACK);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const flags = ["--headless", "--ip", LOOPBACK, "--port", `${port}`];
  const offline = ["--dynamic-config-value", "frontend.enableServerVersionCheck=false"];
  const options = { cwd: directory, env: { HOME: directory } };
  const server = await startService([temporal, "server", "start-dev", ...flags, ...offline], options, /Server: /);
  return { ...server, address: `${LOOPBACK}:${port}` };
}

export interface HostOptions {
  address: string;
  home: string;
  /** Where its sessions work. */
  cwd: string;
  maxSessions: number;
  env: NodeJS.ProcessEnv;
}

/** The worker of one host. */
export function startHostWorker({ address, home, cwd, maxSessions, env }: HostOptions): Promise<Service> {
  // The user's own settings lead to another server.
  const inherited = Object.entries(env).filter(([name]) => !name.startsWith("TEMPORAL_"));
  const emptyProfile = join(home, "temporal.toml");
  writeFileSync(emptyProfile, "[profile.default]\n");
  const own = {
    TEMPORAL_ADDRESS: address,
    TEMPORAL_CONFIG_FILE: emptyProfile,
    HOLDFAST_HOME: home,
    HOLDFAST_BIN: HOLDFAST,
  };
  const options = { cwd, env: { ...Object.fromEntries(inherited), ...own } };
  return startService([process.execPath, WORKER, "--max-sessions", `${maxSessions}`], options, /takes up to/);
}

// The program that imports this decides what a signal does.
Runtime.install({ logger: new DefaultLogger("ERROR"), shutdownSignals: [] });

/** Runs the workflows of a file in this process, while `work` starts them with the client. */
export async function withWorkflows<Result>(
  { address, file, activities }: { address: string; file: URL; activities?: object },
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  const connection = await NativeConnection.connect({ address });
  const client = new Client({ connection: Connection.lazy({ address }) });
  const workflowsPath = fileURLToPath(file);
  const worker = await Worker.create({ connection, taskQueue: WORKFLOW_QUEUE, workflowsPath, activities });
  try {
    return await worker.runUntil(() => work(client));
  } finally {
    await Promise.all([client.connection.close(), connection.close()]);
  }
}
