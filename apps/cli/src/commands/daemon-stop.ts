import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { ConnectError } from "@holdfast/agent-connection";
import { sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "daemon stop",
  args: [],
  options: sharedOptions("all"),
  summary: "Stop the daemon. Sessions go on",
  examples: ["--all"],
  localOnly: false,
  run,
});

/** A process that has exited still has its pid until it is reaped, so this wait may never succeed. */
const EXIT_WAIT_MS = 500;
const POLL_MS = 5;

async function run(context: Context): Promise<void> {
  const { options, output } = context;
  try {
    // Sessions go on with no daemon, and only a daemon can end them.
    const client = await context.connect({
      start: options.all === true && (!!context.remote || existsSync(context.home)),
    });
    const { pid, home } = await client.daemonStatus();
    await client.stopDaemon({ all: options.all });
    if (!context.remote) await untilGone(pid);
    output.result({ stopped: true, pid }, `Stopped the daemon (pid ${pid}).`);
    if (!context.remote && statSync(join(home, "store.sqlite-wal"), { throwIfNoEntry: false })?.size) {
      output.note(
        "Another program has the store open, so store.sqlite alone is no whole copy.\nMake one with: holdfast backup DIR",
      );
    }
  } catch (error) {
    if (!(error instanceof ConnectError && error.code === "daemon_not_running")) throw error;
    output.result({ stopped: false }, "No daemon is running.");
  }
}

async function untilGone(pid: number): Promise<void> {
  for (let waitedMs = 0; waitedMs < EXIT_WAIT_MS && exists(pid); waitedMs += POLL_MS) await delay(POLL_MS);
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
