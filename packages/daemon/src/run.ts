import { daemonLogPath } from "@holdfast/protocol";
import { type Daemon, type DaemonOptions, startDaemon } from "./daemon.js";
import { DaemonError } from "./daemon-error.js";
import { boundLog, report } from "./report.js";

/** What {@link runDaemon} takes. */
export interface RunOptions extends DaemonOptions {
  /** Prints one line on stdout: `{"ready":true,"pid":…,"socket":…}`, or `{"error":{"code":…,"message":…,"detail":…}}`. */
  json?: boolean;
}

/**
 * Makes this process a daemon until it is stopped, and gives its exit code. SIGTERM and SIGINT stop it, and SIGUSR2
 * stops it for an update.
 */
export async function runDaemon(options: RunOptions): Promise<number> {
  // Whoever started the daemon may be gone, and its log's disk may be full.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  const announce = (line: object): void => void (options.json && process.stdout.write(`${JSON.stringify(line)}\n`));
  boundLog(daemonLogPath(options.home));

  let daemon: Daemon;
  try {
    daemon = await startDaemon(options);
  } catch (error) {
    if (!(error instanceof DaemonError)) throw error;
    const { code, message, detail } = error;
    announce({ error: { code, message, detail } });
    // Losing a race to start is the usual thing, and no news for the log.
    if (!options.json || code !== "daemon_already_running") report(`${message} ${detail}`);
    return 1;
  }
  process.once("SIGTERM", () => void daemon.stop());
  process.once("SIGINT", () => void daemon.stop());
  // The lifeboat repeats this one until the daemon has gone.
  process.on("SIGUSR2", () => void daemon.stop("update"));
  announce({ ready: true, pid: process.pid, socket: daemon.socketPath });
  report(`Daemon ${process.pid} listens on ${daemon.socketPath}`);

  const failure = await daemon.stopped;
  if (failure) report(`${failure.message} ${failure.detail}`);
  return failure ? 1 : 0;
}
