import { prepareTestDaemon } from "@holdfast/testkit";
import type { Agent } from "./agents.js";
import { runInstalled } from "./installed.js";
import type { Lie } from "./tap.js";

export interface Daemon {
  socketPath: string;
  lie?: Lie;
  /** Set if the daemon runs no agent but its own. */
  ownAgent?: Agent;
  dispose(): Promise<void>;
}

/** Starts the daemon of the `holdfast` that is installed in `directory`, in a home of its own. */
export async function startInstalledDaemon(directory: string): Promise<Daemon> {
  const home = prepareTestDaemon();
  const { status, stderr } = await runInstalled(directory, "holdfast", ["--home", home.home, "daemon", "start"]);
  if (status !== 0) {
    await home.dispose();
    throw new Error(`The daemon in ${directory} did not start: ${stderr}`);
  }
  return { socketPath: home.socketPath, dispose: () => home.dispose() };
}
