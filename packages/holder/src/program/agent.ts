import { type ChildProcessByStdio, spawn } from "node:child_process";
import { accessSync, constants } from "node:fs";
import type { Socket } from "node:net";
import type { Readable, Writable } from "node:stream";
import { MAX_UNREAD_INPUT_BYTES, STDERR_TAIL_BYTES } from "../limits.js";
import { endProcessGroupWithin, monotonicMs } from "../process-group.js";
import { identify, type ProcessIdentity } from "../process-table.js";
import { type AgentExit, type AgentLaunch, NO_BYTES } from "../wire.js";
import { LineBatcher } from "./line-batcher.js";
import type { OutputPipe } from "./output-pipe.js";

/** The grace period when the holder itself decides to stop the group. */
export const SHORT_GRACE_MS = 500;
/** How long a member that outlives SIGKILL, such as another user's, may hold up the exit record. */
const KILL_TIMEOUT_MS = 2_000;
/** More than the kernel buffers for a pipe: what comes after it is from a writer that left the group. */
const MAX_DRAIN_BYTES = 16 * 1024 * 1024;

type Child = ChildProcessByStdio<Writable, null, Readable>;

export interface AgentHandlers {
  onLines(bytes: Buffer, count: number): void;
  /** Called once and last, also if the agent could not start. */
  onExit(exit: AgentExit): void;
}

/** Starts the agent as a group leader, or returns undefined and tells `onExit` why not. */
export function startAgent(launch: AgentLaunch, output: OutputPipe, handlers: AgentHandlers): Agent | undefined {
  const fail = (error: unknown): void =>
    handlers.onExit({ code: null, signal: null, startError: describeSpawnError(error, launch), stderrTail: "" });
  let child: Child;
  try {
    // The holder makes no file from here on.
    if (launch.umask !== undefined) process.umask(launch.umask);
    child = spawn(launch.command, launch.args, {
      cwd: launch.cwd,
      env: launch.env,
      detached: true,
      stdio: ["pipe", output.agentEnd, "pipe"],
    });
  } catch (error) {
    fail(error);
    return undefined;
  } finally {
    // While the holder has a copy, it would never see the agent close its stdout.
    output.agentEnd.destroy();
  }
  if (child.pid !== undefined) return new Agent(child, output, identify(child.pid), handlers);
  child.on("error", fail);
  return undefined;
}

function describeSpawnError(error: unknown, { command, cwd }: AgentLaunch): { code: string; message: string } {
  const codeOf = (thrown: unknown): string => (thrown as NodeJS.ErrnoException).code ?? "EUNKNOWN";
  // `spawn` blames the program for a bad directory too.
  try {
    accessSync(`${cwd}/.`, constants.X_OK);
  } catch (cwdError) {
    return { code: "ECWD", message: `The directory ${cwd} cannot be entered (${codeOf(cwdError)}).` };
  }
  // Node's own message is not passed on, as it can quote the environment.
  const code = codeOf(error);
  return {
    code,
    message: `The program ${command} ${code === "ENOENT" ? "was not found" : "cannot be run"} (${code}).`,
  };
}

/** A running agent: its pipes and its process group. */
export class Agent {
  readonly identity: ProcessIdentity;
  readonly #child: Child;
  readonly #stdout: Socket;
  readonly #lines: LineBatcher;
  #stderr: Buffer = NO_BYTES;
  #readBytes = 0;
  #lineTooLong = false;
  #paused = false;
  #draining = false;
  #killAtMs = Number.POSITIVE_INFINITY;
  #groupEnded: Promise<void> | undefined;

  constructor(child: Child, output: OutputPipe, identity: ProcessIdentity, handlers: AgentHandlers) {
    this.identity = identity;
    this.#child = child;
    this.#stdout = output.holderEnd;
    this.#lines = new LineBatcher(handlers.onLines);
    // Pipe errors are ignored, because the exit reports the failure.
    for (const pipe of [child.stdin, this.#stdout, child.stderr]) pipe.on("error", () => {});
    output.onData = (chunk) => this.#readStdout(chunk);
    // No answer can come any more. Wait first, so that an agent that is already exiting keeps its exit status.
    this.#stdout.on("end", () =>
      setTimeout(() => this.#groupEnded ?? this.#stopForFault("closed its stdout"), SHORT_GRACE_MS).unref(),
    );
    child.stderr.on("data", (chunk: Buffer) => this.#readStderr(chunk));
    child.on("exit", async (code, signal) => {
      if (!this.#groupEnded) this.stop(SHORT_GRACE_MS);
      await this.#groupEnded;
      await this.#drain();
      handlers.onExit({ code, signal, ...(this.#lineTooLong && { lineTooLong: true }), stderrTail: this.stderrTail });
    });
  }

  get stderrTail(): string {
    // The cut may have fallen inside a character.
    const start = this.#stderr.findIndex((byte) => (byte & 0xc0) !== 0x80);
    return this.#stderr.toString("utf8", Math.max(start, 0));
  }

  write(line: Buffer): void {
    const { stdin } = this.#child;
    if (!stdin.writable) return;
    if (stdin.writableLength <= MAX_UNREAD_INPUT_BYTES) stdin.write(line);
    else this.#stopForFault("stopped reading its input");
  }

  /** Applies or lifts back-pressure on stdout. */
  setPaused(paused: boolean): void {
    if (this.#paused === (paused && !this.#draining)) return;
    this.#paused = !this.#paused;
    if (this.#paused) this.#stdout.pause();
    else this.#stdout.resume();
  }

  stop(graceMs: number): void {
    const killAtMs = monotonicMs() + graceMs;
    if (this.#draining || killAtMs >= this.#killAtMs) return;
    this.#killAtMs = killAtMs;
    this.#child.stdin.end();
    // The daemon checks for itself that the group has ended, so a failed check is not fatal here.
    const ended = endProcessGroupWithin(this.identity, graceMs, KILL_TIMEOUT_MS).catch(() => {});
    this.#groupEnded ??= ended;
  }

  #stopForFault(fault: string): void {
    this.#readStderr(Buffer.from(`\nHoldfast ended the agent, which had ${fault}.\n`));
    this.stop(SHORT_GRACE_MS);
  }

  #readStdout(chunk: Buffer): void {
    this.#readBytes += chunk.length;
    if (this.#lineTooLong || this.#lines.push(chunk)) return;
    this.#lineTooLong = true;
    this.stop(SHORT_GRACE_MS);
  }

  #readStderr(chunk: Buffer): void {
    this.#readBytes += chunk.length;
    this.#stderr = Buffer.concat([this.#stderr, chunk.subarray(-STDERR_TAIL_BYTES)]).subarray(-STDERR_TAIL_BYTES);
  }

  /** Reads what the pipes still hold. EOF may never come, so a poll that finds nothing counts as the end. */
  async #drain(): Promise<void> {
    this.#draining = true;
    this.setPaused(false);
    const limitBytes = this.#readBytes + MAX_DRAIN_BYTES;
    for (let seenBytes = -1; seenBytes < this.#readBytes && this.#readBytes < limitBytes; ) {
      seenBytes = this.#readBytes;
      // Only two immediates in a row are sure to have a whole poll phase between them.
      await new Promise(setImmediate);
      await new Promise(setImmediate);
    }
    for (const pipe of [this.#child.stdin, this.#stdout, this.#child.stderr]) pipe.destroy();
    this.#lines.end();
  }
}
