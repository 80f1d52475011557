import { lstatSync, mkdirSync, readlinkSync, realpathSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";

/** macOS ends a socket's path at 103 bytes, and Linux at 107. */
const MAX_SOCKET_PATH_BYTES = 103;
/** Room for a slash and the longest name of a socket in the run directory. */
const SOCKET_NAME_BYTES = 24;

/** The home's absolute path: `home`, else `HOLDFAST_HOME`, else `holdfast` in the XDG state directory. */
export function resolveHome(home?: string, env: Record<string, string | undefined> = process.env): string {
  const chosen = home || env.HOLDFAST_HOME;
  if (chosen) return resolve(chosen);
  const state = env.XDG_STATE_HOME;
  return join(state && isAbsolute(state) ? state : join(env.HOME || homedir(), ".local", "state"), "holdfast");
}

/**
 * The path by which the sockets in `HOME/run` are reached. For a home whose path is too long for a socket, this
 * is a link in a private directory under `/tmp`, made here if it is missing. Throws if that directory is not private.
 */
export function socketDirectory(home: string): string {
  const direct = join(realPathOf(resolve(home)), "run");
  if (Buffer.byteLength(direct) + SOCKET_NAME_BYTES <= MAX_SOCKET_PATH_BYTES) return direct;

  const uid = process.getuid?.();
  const links = `/tmp/holdfast-${uid}`;
  mkdirSync(links, { recursive: true, mode: 0o700 });
  const stats = lstatSync(links);
  if (!stats.isDirectory() || stats.uid !== uid || (stats.mode & 0o077) !== 0) {
    throw new Error("Holdfast's directory under /tmp is not private to this user.");
  }
  // Loaded only here, as it would add 10 ms to every import of the SDK.
  const { createHash } = process.getBuiltinModule("node:crypto");
  const link = join(links, createHash("sha256").update(direct).digest("hex").slice(0, 32));
  try {
    symlinkSync(direct, link);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST" || readlinkSync(link) !== direct) throw error;
  }
  return link;
}

/** The socket of the daemon that serves `home`. */
export function daemonSocketPath(home: string): string {
  return join(socketDirectory(home), "daemon.sock");
}

/** The file that takes the stderr of a daemon that a client starts. */
export function daemonLogPath(home: string): string {
  return join(home, "daemon.log");
}

/** Resolves links in the part of `path` that exists, so that the answer is the same before and after it is made. */
function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? path : join(realPathOf(parent), basename(path));
  }
}
