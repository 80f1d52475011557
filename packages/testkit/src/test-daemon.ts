import { spawn } from "node:child_process";
import { existsSync, lstatSync, mkdtempSync, realpathSync, rmSync, unlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { DaemonClient } from "@holdfast/daemon-client";
import { daemonSocketPath } from "@holdfast/protocol";
import { HomeProcesses } from "./home-processes.js";
import { isProcessRunning, pollUntil, signalIfRunning } from "./processes.js";

/** How long each polite step of a clean-up may take before the next, firmer one. */
const STEP_TIMEOUT_MS = 15_000;
const MAX_STDERR_LENGTH = 1024 * 1024;

/** What {@link startTestDaemon} and {@link prepareTestDaemon} take. */
export interface TestDaemonOptions {
  /** By default, a new temporary directory. One that already exists is not removed at the end. */
  home?: string;
  /** How long a client-owned session outlives its owner's last socket. */
  ownerGraceMs?: number;
  /** The daemon's whole environment. By default, this process's. */
  env?: Record<string, string | undefined>;
}

/** A real daemon in a process and a home of its own. */
export interface TestDaemon extends AsyncDisposable {
  readonly home: string;
  readonly socketPath: string;
  /** The daemon that `start` last started. Throws if there was none. */
  readonly pid: number;
  /** The end of what the daemons that `start` started wrote to stderr. */
  readonly stderr: string;
  /** Starts a daemon, and resolves when it listens. If it refuses, the error has its `code`. */
  start(): Promise<void>;
  /**
   * Signals the home's daemon, whoever started it, and resolves when it is gone. Holders and agents go on.
   * The default, SIGKILL, is a crash; SIGTERM is a shutdown, and SIGUSR2 an update.
   */
  kill(signal?: "SIGKILL" | "SIGTERM" | "SIGUSR2"): Promise<void>;
  /** Ends the home's daemon, holders and agents, whoever started them, and removes the home. */
  dispose(): Promise<void>;
}

/** Starts a throwaway daemon, and resolves when it listens. */
export async function startTestDaemon(options: TestDaemonOptions = {}): Promise<TestDaemon> {
  const daemon = prepareTestDaemon(options);
  try {
    await daemon.start();
  } catch (error) {
    await daemon.dispose();
    throw error;
  }
  return daemon;
}

/** A throwaway daemon that is not started yet: for a test whose client starts the daemon, or that fills the home first. */
export function prepareTestDaemon(options: TestDaemonOptions = {}): TestDaemon {
  return new ThrowawayDaemon(options);
}

const undisposed = new Set<() => void>();

function abandonAll(): void {
  for (const abandon of undisposed) abandon();
}

class ThrowawayDaemon implements TestDaemon {
  readonly home: string;
  readonly socketPath: string;
  stderr = "";
  readonly #options: TestDaemonOptions;
  readonly #ownsHome: boolean;
  readonly #processes: HomeProcesses;
  /** A process's other threads, and so its lock, may outlast its main thread until it is reaped. */
  readonly #unreaped = new Set<number>();
  #pid: number | undefined;
  #disposal: Promise<void> | undefined;

  constructor(options: TestDaemonOptions) {
    this.#options = options;
    this.#ownsHome = options.home === undefined || !existsSync(options.home);
    this.home = resolve(options.home ?? realpathSync(mkdtempSync(join(tmpdir(), "holdfast-"))));
    this.socketPath = daemonSocketPath(this.home);
    this.#processes = new HomeProcesses(this.home);
    if (undisposed.size === 0) process.on("exit", abandonAll);
    undisposed.add(this.#abandon);
  }

  get pid(): number {
    if (this.#pid === undefined) throw new Error("No daemon was started here. Call start() first.");
    return this.#pid;
  }

  async start(): Promise<void> {
    if (this.#disposal) throw new Error("This test daemon was disposed of. Make another.");
    await this.#spawn();
  }

  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    const pids = this.#processes.daemons();
    for (const pid of pids) signalIfRunning(pid, signal);
    await pollUntil(() => !pids.some((pid) => isProcessRunning(pid) || this.#unreaped.has(pid)));
  }

  dispose(): Promise<void> {
    this.#disposal ??= this.#dispose();
    return this.#disposal;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }

  #spawn(): Promise<void> {
    const { ownerGraceMs, env } = this.#options;
    const program = createRequire(import.meta.url).resolve("@holdfast/daemon/program");
    const grace = ownerGraceMs === undefined ? [] : ["--owner-grace-ms", String(ownerGraceMs)];
    const child = spawn(process.execPath, [program, "--home", this.home, ...grace], {
      cwd: "/",
      env,
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.#unreaped.add(child.pid as number);
    child.on("exit", () => this.#unreaped.delete(child.pid as number));
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.stderr = (this.stderr + text).slice(-MAX_STDERR_LENGTH);
    });
    return new Promise((resolveStart, reject) => {
      let line = "";
      let refusal: { code: string; message: string; detail: string } | undefined;
      child.stdout.setEncoding("utf8").on("data", (text: string) => {
        line += text;
        if (!line.endsWith("\n")) return;
        refusal = JSON.parse(line).error;
        if (refusal) return;
        this.#pid = child.pid;
        resolveStart();
      });
      child.on("error", reject);
      child.on("close", (code, signal) => {
        const cause = refusal
          ? `${refusal.message} ${refusal.detail}`
          : `It ended with ${signal ?? code}. ${this.stderr}`;
        reject(Object.assign(new Error(`The test daemon did not start. ${cause}`), { code: refusal?.code }));
      });
    });
  }

  async #dispose(): Promise<void> {
    // A test may have left any of them stopped.
    for (const pid of this.#processes.all()) signalIfRunning(pid, "SIGCONT");
    await this.#stopPolitely().catch(() => {});
    const isClean = await pollUntil(() => !this.#processes.killAll(), STEP_TIMEOUT_MS);
    this.#abandon();
    if (!isClean) throw new Error("Some of the test daemon's processes outlived SIGKILL.");
  }

  /** Only a daemon knows of an agent whose holder was killed, so one is started if need be. */
  async #stopPolitely(): Promise<void> {
    if (this.#processes.daemons().length === 0) {
      if (!existsSync(join(this.home, "run"))) return;
      await this.#spawn();
    }
    const client = new DaemonClient(this.socketPath);
    try {
      await client.connect(STEP_TIMEOUT_MS);
      await client.waitForHello(STEP_TIMEOUT_MS);
      await client.call({ type: "stop_daemon", all: true }, STEP_TIMEOUT_MS);
    } finally {
      client.close();
    }
  }

  /** All that can be done at once, as when this process is exiting. */
  readonly #abandon = (): void => {
    undisposed.delete(this.#abandon);
    if (undisposed.size === 0) process.off("exit", abandonAll);
    this.#processes.killAll();
    // A long home's sockets are reached by a link outside it, which is made again when it is next needed.
    const sockets = dirname(this.socketPath);
    if (basename(sockets) !== "run" && lstatSync(sockets, { throwIfNoEntry: false })) unlinkSync(sockets);
    if (this.#ownsHome) rmSync(this.home, { recursive: true, force: true, maxRetries: 3 });
  };
}
