import { spawn } from "node:child_process";
import type { Notification } from "@holdfast/store";
import { watchedShellArgs } from "../watched-shell.js";

const TIMEOUT_S = 10;
const KEPT_CHARS = 300;
const READ_EVERY_MS = 5;
/** A process that left the group can keep the output open. */
const DRAIN_MS = 200;
/** The daemon has the variables of whoever started it, so only those that find programs and the desktop pass. */
const PASSED =
  /^(PATH|HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|(WAYLAND_)?DISPLAY|XAUTHORITY|XDG_\w+|DBUS_SESSION_BUS_ADDRESS)$/;

/** Runs a notify command, and ends whatever that leaves in its process group. Gives the cause, if it failed. */
export function runCommand(
  { command, cwd, event }: Notification,
  home: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  return new Promise((resolve) => {
    const passed = Object.entries(process.env).filter(([name]) => PASSED.test(name));
    const env = { ...Object.fromEntries(passed), HOLDFAST_HOME: home };
    const child = spawn("/bin/sh", watchedShellArgs(command), {
      cwd,
      env,
      detached: true,
      stdio: ["pipe", "pipe", "ignore", "pipe"],
    });
    let cause: string | undefined;
    let tail = "";
    const kill = (): void => void child.stdio?.[3]?.destroy();
    const deadline = setTimeout(() => {
      cause = `was stopped after ${TIMEOUT_S} s`;
      child.kill("SIGKILL");
    }, TIMEOUT_S * 1000).unref();
    signal.addEventListener("abort", kill);
    child.on("error", ({ message }) => {
      cause = `could not be started in ${JSON.stringify(cwd)}: ${message}`;
    });
    // A command need not read its input.
    child.stdin?.on("error", () => {}).end(`${JSON.stringify(event)}\n`);
    child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      tail = (tail + text.slice(-KEPT_CHARS)).slice(-KEPT_CHARS);
      // A flood of output must not take the daemon's thread.
      child.stdout?.pause();
      setTimeout(() => child.stdout?.resume(), READ_EVERY_MS).unref();
    });
    child.on("exit", () => {
      clearTimeout(deadline);
      kill();
      setTimeout(() => child.stdout?.destroy(), DRAIN_MS).unref();
    });
    child.on("close", (exitCode, killedBy) => {
      clearTimeout(deadline);
      signal.removeEventListener("abort", kill);
      if (exitCode !== 0) cause ??= exitCode === null ? `was ended by ${killedBy}` : `exited with status ${exitCode}`;
      resolve(cause && tail.trim() ? `${cause}: ${JSON.stringify(tail.trim())}` : cause);
    });
  });
}
