import { type ChildProcess, spawn } from "node:child_process";
import type { DaemonTransport, DaemonTransportHandlers } from "@holdfast/daemon-client";
import { encodeFrame } from "@holdfast/protocol";
import { type BridgeHello, KEEP_ALIVE, type KeepAliveRequest, parseRecord } from "./frames.js";
import { startHeartbeat } from "./heartbeat.js";
import type { BridgeOptions } from "./types.js";

const DEFAULT_KEEP_ALIVE_MS = 5000;
const MAX_SILENT_BEATS = 3;
const MAX_GREETING_BYTES = 64 * 1024;
/** How long to go on reading from a program that has exited, as a child of its own may keep its pipes open. */
const DRAIN_TIMEOUT_MS = 500;

/** An ssh that is still connecting reads no stdin, so it would not notice that this process has ended. */
const running = new Set<ChildProcess>();

function killRunning(): void {
  for (const child of running) child.kill();
}

function killOnExit(child: ChildProcess): void {
  if (running.size === 0) process.on("exit", killRunning);
  running.add(child);
  child.on("close", () => {
    running.delete(child);
    if (running.size === 0) process.off("exit", killRunning);
  });
}

export interface BridgeHandlers extends Omit<DaemonTransportHandlers, "onOpen"> {
  onHello(hello: BridgeHello): void;
  onRefusal(code: string): void;
}

/** Runs the bridge's program once. What it prints before the bridge's hello, such as a login's banner, is skipped. */
export function openBridge(options: BridgeOptions, env: NodeJS.ProcessEnv, handlers: BridgeHandlers): DaemonTransport {
  const [file, ...args] = options.command;
  const { keepAliveMs: everyMs = DEFAULT_KEEP_ALIVE_MS, onStderr = (text) => process.stderr.write(text) } = options;
  const child = spawn(file, args, { env });
  killOnExit(child);
  const { stdin, stdout, stderr } = child;
  /** The unfinished line, until the hello has come. */
  let greeting: Buffer | undefined = Buffer.alloc(0);
  let stopHeartbeat: (() => void) | undefined;
  let paused = false;
  /** What came in place of a hello, which may be a login's only word on why it refused. */
  let banner = "";

  function end(): void {
    const words = greeting && (banner + greeting.toString()).trim();
    greeting &&= Buffer.alloc(0);
    banner = "";
    if (words) onStderr(`${words}\n`);
    handlers.onEnd();
  }

  function begin(hello: BridgeHello, rest: Buffer): void {
    greeting = undefined;
    stdin.write(encodeFrame({ type: "bridge_keep_alive", everyMs } satisfies KeepAliveRequest));
    const beat = (): unknown => stdin.writableNeedDrain || stdin.write(KEEP_ALIVE);
    stopHeartbeat = startHeartbeat(stdout, { everyMs, maxSilentBeats: MAX_SILENT_BEATS, beat, onSilence: end });
    if (paused) stdout.pause();
    handlers.onHello(hello);
    handlers.onData(rest);
  }

  function readGreeting(bytes: Buffer): void {
    let rest = bytes;
    for (let at = rest.indexOf("\n"); at !== -1; at = rest.indexOf("\n")) {
      const line = rest.toString("utf8", 0, at + 1);
      const { type, cwd, userHome, code } = parseRecord(line) ?? {};
      rest = rest.subarray(at + 1);
      if (type === "bridge_refused") handlers.onRefusal(String(code));
      else banner = (banner + line).slice(-MAX_GREETING_BYTES);
      if (type === "bridge_hello" && typeof cwd === "string" && typeof userHome === "string") {
        begin({ type, cwd, userHome }, rest);
        return;
      }
    }
    greeting = rest.subarray(-MAX_GREETING_BYTES);
  }

  child.on("error", (error: NodeJS.ErrnoException) => handlers.onEnd(error.code)).on("close", end);
  child.on("exit", () => greeting && setTimeout(end, DRAIN_TIMEOUT_MS).unref());
  // A write that fails says no more than the end of stdout will.
  stdin.on("error", () => {});
  stderr.setEncoding("utf8").on("data", onStderr);
  stdout.on("data", (bytes: Buffer) =>
    greeting ? readGreeting(Buffer.concat([greeting, bytes])) : handlers.onData(bytes),
  );
  stdout.on("end", () => greeting || end()).on("error", end);

  return {
    write: (text) => void stdin.write(text),
    pause() {
      paused = true;
      if (!greeting) stdout.pause();
    },
    resume() {
      paused = false;
      stdout.resume();
    },
    close() {
      stopHeartbeat?.();
      for (const stream of [stdin, stdout, stderr]) stream.destroy();
      child.kill();
      child.unref();
    },
  };
}
