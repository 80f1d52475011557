import { spawn } from "node:child_process";
import type { LaunchEnv, SetupOutcome } from "@holdfast/protocol";
import { watchedShellArgs } from "../watched-shell.js";

const TIMEOUT_MINUTES = 30;
/** The log gets the start of the output as it comes, and its end at the end. */
const KEPT_CHARS = { first: 1024 * 1024, last: 64 * 1024 };
/** Each batch of output is a commit. */
const BATCH_MS = 100;
/** A process that left the group can keep the output open. */
const DRAIN_MS = 1000;

export interface SetupOptions {
  cwd: string;
  env: LaunchEnv;
  umask: number | undefined;
  signal: AbortSignal;
  onOutput(text: string): void;
}

/** Runs a worktree's set-up command, and ends whatever that leaves in its process group. */
export function runSetup(command: string, { cwd, env, umask, signal, onOutput }: SetupOptions): Promise<SetupOutcome> {
  return new Promise((resolve) => {
    const args = watchedShellArgs(command, umask);
    const child = spawn("/bin/sh", args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "ignore", "pipe"] });
    const output = new BoundedOutput(onOutput);
    let cutShort: SetupOutcome | undefined;
    const kill = (): void => void child.stdio?.[3]?.destroy();
    const cut = (status: SetupOutcome["status"], detail: string): void => {
      cutShort ??= { status, detail };
      kill();
    };
    const expire = (): void => cut("timed_out", `The set-up command was stopped after ${TIMEOUT_MINUTES} minutes.`);
    const interrupt = (): void => cut("interrupted", "The set-up command was stopped, as its session was closed.");
    const deadline = setTimeout(expire, TIMEOUT_MINUTES * 60_000).unref();
    signal.addEventListener("abort", interrupt);
    child.on("error", ({ message }) => cut("failed", `The set-up command could not be started: ${message}.`));
    child.stdout?.setEncoding("utf8").on("data", (text: string) => output.add(text));
    child.on("exit", () => {
      kill();
      setTimeout(() => child.stdout?.destroy(), DRAIN_MS).unref();
    });
    child.on("close", (exitCode, killedBy) => {
      clearTimeout(deadline);
      signal.removeEventListener("abort", interrupt);
      output.end();
      resolve(cutShort ?? outcomeOf(exitCode, killedBy));
    });
  });
}

function outcomeOf(exitCode: number | null, killedBy: string | null): SetupOutcome {
  if (exitCode === null) return { status: "failed", detail: `The set-up command was ended by ${killedBy}.` };
  if (exitCode === 0) return { status: "succeeded", exitCode, detail: "The set-up command succeeded." };
  return { status: "failed", exitCode, detail: `The set-up command exited with status ${exitCode}.` };
}

class BoundedOutput {
  readonly #emit: (text: string) => void;
  #chars = 0;
  #batch = "";
  #tail = "";
  #leftOut = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(emit: (text: string) => void) {
    this.#emit = emit;
  }

  add(text: string): void {
    if (this.#chars < KEPT_CHARS.first) {
      this.#chars += text.length;
      this.#batch += text;
      this.#timer ??= setTimeout(() => this.#flush(), BATCH_MS);
      return;
    }
    const tail = this.#tail + text;
    this.#tail = tail.slice(-KEPT_CHARS.last);
    this.#leftOut += tail.length - this.#tail.length;
  }

  end(): void {
    if (this.#leftOut > 0) this.#batch += `\n[${this.#leftOut} characters are left out]\n`;
    this.#batch += this.#tail;
    this.#flush();
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#batch) this.#emit(this.#batch);
    this.#batch = "";
  }
}
