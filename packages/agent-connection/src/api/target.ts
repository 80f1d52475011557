import { resolve } from "node:path";
import { DaemonCommandError } from "@holdfast/daemon-client";
import { daemonSocketPath, type LaunchEnv, resolveHome, UMASK_VARIABLE } from "@holdfast/protocol";
import type { Bridge } from "../bridge/bridge.js";

/** The `holdfast` program: its path, or a command and the arguments that come before ours. */
export type DaemonProgram = string | readonly [command: string, ...args: string[]];

/** Where the daemon is, and how to start one. */
export interface DaemonOptions {
  /** The directory with all state. The default is `HOLDFAST_HOME`, else `holdfast` in the XDG state directory. */
  home?: string;
  /** Another daemon's socket, in place of the home's. The default is `HOLDFAST_SOCKET`. None is ever started for it. */
  socketPath?: string;
  /** The program to start. The default is `HOLDFAST_BIN`, else the home's current release, else `fallbackBin`. */
  bin?: DaemonProgram;
  /** For an app that ships its own copy of the program. The default is the app's `@holdfast/cli`, else `holdfast` on `PATH`. */
  fallbackBin?: DaemonProgram;
  /** Starts the daemon outside this process's tree, for an app whose parent may end all of its descendants. */
  orphan?: boolean;
  /** Stands in for `process.env`: for the variables named here, for the daemon, and for agents. */
  env?: Record<string, string | undefined>;
}

/** {@link DaemonOptions} with their defaults filled in. */
export interface DaemonTarget extends DaemonOptions {
  home: string;
  socketPath: string;
  /** The socket is not the home's, so a daemon started for the home would not serve it. */
  foreign: boolean;
  /** The daemon is behind this, and the paths here are empty. */
  bridge?: Bridge;
  env: Record<string, string | undefined>;
}

export function resolveTarget(options: DaemonOptions): DaemonTarget {
  const env = options.env ?? process.env;
  try {
    const home = resolveHome(options.home, env);
    const own = daemonSocketPath(home);
    const socketPath = resolve(options.socketPath || env.HOLDFAST_SOCKET || own);
    return { ...options, home, socketPath, foreign: socketPath !== own, env };
  } catch {
    throw new DaemonCommandError({ code: "home_unusable" });
  }
}

/** Behind a bridge, the umask is the far side's, like the environment. */
export function launchEnvOf({ env, bridge }: DaemonTarget): LaunchEnv {
  const set = Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return { ...Object.fromEntries(set), ...(!bridge && { [UMASK_VARIABLE]: process.umask().toString(8) }) };
}
