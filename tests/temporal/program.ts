import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";

const MAX_OUTPUT_LENGTH = 256 * 1024;

export interface ProgramOptions {
  /** The whole environment. */
  env: Record<string, string>;
  cwd: string;
  /** What it prints, on either stream, once it serves. */
  ready: RegExp;
}

const running = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

/** A long-running program that a test kills and starts again. */
export class Program {
  /** The end of what all of its starts printed. */
  output = "";
  readonly #command: readonly string[];
  readonly #options: ProgramOptions;
  #child: ChildProcess | undefined;

  constructor(command: readonly string[], options: ProgramOptions) {
    this.#command = command;
    this.#options = options;
  }

  get isRunning(): boolean {
    return running.has(this.#child);
  }

  /** Resolves once it serves. */
  start(): Promise<void> {
    if (this.isRunning) throw new Error("This program runs already. Kill it first.");
    const [file, ...args] = this.#command;
    const { env, cwd, ready } = this.#options;
    const child = spawn(file, args, { env, cwd, stdio: ["ignore", "pipe", "pipe"] });
    this.#child = child;
    running.add(child);
    child.on("exit", () => running.delete(child));
    return new Promise((resolve, reject) => {
      let printed = "";
      const read = (text: string): void => {
        this.output = (this.output + text).slice(-MAX_OUTPUT_LENGTH);
        printed = (printed + text).slice(-MAX_OUTPUT_LENGTH);
        if (ready.test(printed)) resolve();
      };
      for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", read);
      child.on("error", reject);
      child.on("close", (code, signal) => reject(new Error(`${file} ended with ${signal ?? code}.\n${printed}`)));
    });
  }

  /** Resolves, with its exit code if it had one, when it is gone. */
  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<number | null> {
    if (this.isRunning) {
      const exit = once(this.#child, "exit");
      this.#child.kill(signal);
      await exit;
    }
    return this.#child?.exitCode ?? null;
  }
}
