import { createConnection } from "node:net";
import { homedir } from "node:os";
import { DaemonCommandError, HoldfastError } from "@holdfast/daemon-client";
import { encodeFrame, FrameSplitter, isRecord, MAX_COMMAND_FRAME_BYTES } from "@holdfast/protocol";
import { Channel } from "../api/channel.js";
import { type DaemonTarget, launchEnvOf, resolveTarget } from "../api/target.js";
import { type BridgeHello, type BridgeRefusal, isDelayMs, KEEP_ALIVE, parseRecord } from "./frames.js";
import { startHeartbeat } from "./heartbeat.js";
import type { ServeBridgeOptions } from "./types.js";

const NEWLINE = 0x0a;
/** Far more than a client's: to leave begins the end of its owned sessions. */
const MAX_SILENT_BEATS = 12;

export async function serve(options: ServeBridgeOptions): Promise<void> {
  // A login script may have left a line unfinished.
  const greet = (frame: BridgeHello | BridgeRefusal): boolean => options.output.write(`\n${encodeFrame(frame)}`);
  const target = await findDaemon(options).catch((error: unknown) => {
    if (error instanceof HoldfastError) greet({ type: "bridge_refused", code: error.code });
    throw error;
  });
  greet({ type: "bridge_hello", cwd: process.cwd(), userHome: target.env.HOME || homedir() });
  await relay(target, options);
}

async function findDaemon(options: ServeBridgeOptions): Promise<DaemonTarget> {
  const channel = new Channel(resolveTarget(options), options.start === true);
  await channel.connect().finally(() => channel.close());
  return channel.target;
}

/** Each direction stops reading while its reader lags, so no more than a frame is ever kept here. */
function relay(target: DaemonTarget, { input, output }: ServeBridgeOptions): Promise<void> {
  const daemon = createConnection({ path: target.socketPath });
  let betweenFrames = true;
  let stopHeartbeat: (() => void) | undefined;
  let failure: Error | undefined;
  const leave = (): void => void daemon.destroy();
  const beat = (): void => {
    if (betweenFrames && !output.writableNeedDrain) output.write(KEEP_ALIVE);
  };

  const splitter = new FrameSplitter(MAX_COMMAND_FRAME_BYTES, {
    onFrame(line) {
      const frame = /"(launchEnv|bridge_keep_alive)"/.test(line) ? parseRecord(line) : undefined;
      if (frame?.type === "bridge_keep_alive" && isDelayMs(frame.everyMs)) {
        stopHeartbeat ??= startHeartbeat(input, {
          everyMs: frame.everyMs,
          maxSilentBeats: MAX_SILENT_BEATS,
          beat,
          onSilence: leave,
        });
      } else if (!daemon.write(withEnvironment(frame, target) ?? `${line}\n`)) {
        input.pause();
      }
    },
    onOversize() {
      failure = new DaemonCommandError({ code: "frame_too_large" });
      leave();
    },
  });
  input.on("data", (bytes: Buffer) => splitter.push(bytes));
  input.on("end", () => daemon.end()).on("error", leave);
  output.on("error", leave).on("close", leave);
  daemon.on("drain", () => input.resume()).on("error", leave);
  daemon.on("data", (bytes: Buffer) => {
    betweenFrames = bytes.at(-1) === NEWLINE;
  });
  daemon.pipe(output, { end: false });

  return new Promise((resolve, reject) => {
    daemon.on("close", () => {
      stopHeartbeat?.();
      input.destroy();
      failure ? reject(failure) : resolve();
    });
  });
}

/** Lays the variables that a command names over this side's own, which so never cross the link. */
function withEnvironment(frame: Record<string, unknown> | undefined, target: DaemonTarget): string | undefined {
  const command = frame?.command;
  if (!isRecord(command) || !isRecord(command.launchEnv)) return undefined;
  return encodeFrame({
    ...frame,
    command: { ...command, launchEnv: { ...launchEnvOf(target), ...command.launchEnv } },
  });
}
