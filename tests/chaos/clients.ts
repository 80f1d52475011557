import { type ChildProcess, spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Plan, Scratch } from "./scratch.js";

const SESSIONS_PER_CLIENT = 5;
const PROGRAM = fileURLToPath(new URL("client.ts", import.meta.url));

/** Keeps one client process at work for each few sessions, and replaces those that it kills. */
export class Clients {
  /** How many turns they have seen complete. */
  turns = 0;
  /** Why one of them ended unasked. */
  failure: Error | undefined;
  readonly #running = new Set<ChildProcess>();
  #isStopped = false;

  constructor(scratch: Scratch, { seed, sessions }: Plan) {
    for (let first = 0; first < sessions.length; first += SESSIONS_PER_CLIENT) {
      const names = sessions.slice(first, first + SESSIONS_PER_CLIENT).map(({ name }) => name);
      this.#start([scratch.root, String(seed), ...names]);
    }
  }

  get pids(): number[] {
    return [...this.#running].flatMap(({ pid, killed }) => (killed || pid === undefined ? [] : [pid]));
  }

  get areDone(): boolean {
    return this.#running.size === 0;
  }

  kill(pid: number): boolean {
    return [...this.#running].find((child) => child.pid === pid)?.kill("SIGKILL") ?? false;
  }

  stop(): void {
    this.#isStopped = true;
    for (const child of this.#running) child.kill("SIGKILL");
  }

  #start(args: string[]): void {
    const child = spawn(process.execPath, ["--import", import.meta.resolve("tsx"), PROGRAM, ...args], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.#running.add(child);
    child.stdout.on("data", (bytes: Buffer) => {
      this.turns += bytes.length;
    });
    child.on("exit", (code, signal) => {
      this.#running.delete(child);
      if (this.#isStopped) return;
      if (child.killed) this.#start(args);
      else if (code !== 0) this.failure ??= new Error(`A client ended by itself, with ${signal ?? `code ${code}`}.`);
    });
  }
}
