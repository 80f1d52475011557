import type { Options } from "../command-line/options.js";
import { shellQuote } from "../output/text.js";

/** These come before the user's own settings, and so win over them. */
const SETTINGS = [
  "ClearAllForwardings=yes",
  "RemoteCommand=none",
  "ConnectTimeout=15",
  // The bridge has keep-alives of its own. These end a shared connection, which would take each new try down with it.
  "ServerAliveInterval=5",
];
/** Systems ship with a `SendEnv` for these, and no option takes one back. */
const SENT_BY_DEFAULT = /^(LANG|LC_.*|COLORTERM|NO_COLOR|XMODIFIERS|LANGUAGE)$/;

/** The command that runs a bridge on `host`. */
export function sshCommand(host: string, options: Options, start: boolean): [string, ...string[]] {
  const home = options["remote-home"];
  const words = [remoteProgram(options), "bridge"];
  if (home !== undefined) words.push("--home", remotePath(home));
  if (!start) words.push("--no-start");
  const args = ["-T", "-x", ...SETTINGS.flatMap((setting) => ["-o", setting]), "--", host, words.join(" ")];
  // Ctrl-C reaches the terminal's whole process group, and the link must live to carry the cancel.
  return ["/bin/sh", "-c", 'trap "" INT; exec ssh "$@"', "sh", ...args];
}

export function remoteProgram(options: Options): string {
  return remotePath(options["remote-bin"] ?? "holdfast");
}

export function sshEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !SENT_BY_DEFAULT.test(name)));
}

/** A path as one word for the remote shell, which expands nothing in it but a leading `~/`. */
function remotePath(path: string): string {
  if (path.startsWith("~/")) return `~/${shellQuote(path.slice(2))}`;
  return shellQuote(path.startsWith("-") ? `./${path}` : path);
}
