/**
 * The script that installed hooks run. A provider's PATH may have neither `node` nor `holdfast`, and a command that
 * named them would change with each upgrade, for which Codex asks for trust again. So only this script names them.
 */
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { resolveHome } from "@holdfast/agent-connection";
import { findProgram, shellQuote } from "@holdfast/config";
import { CliError, type FailureEvent } from "../failure.js";

/** Every release knows its own hooks by a program with this name. */
export function launcherPath(home: string): string {
  return join(home, "hooks", "holdfast");
}

/** An installed command, up to the word `hook`. For the default home it is the same for every user. */
export function launcherCommand(home: string): string {
  const path = launcherPath(home);
  const isDefault = home === resolveHome(undefined, { ...process.env, HOLDFAST_HOME: undefined });
  if (!isDefault) return `${shellQuote(path)} --home ${shellQuote(home)}`;
  const user = join(homedir(), "/");
  return path.startsWith(user) ? `~/${shellQuote(path.slice(user.length))}` : shellQuote(path);
}

export function writeLauncher(home: string, programPath: string): void {
  const path = launcherPath(home);
  const draft = `${path}.${process.pid}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(draft, launcherText(programPath), { mode: 0o700, flush: true });
    renameSync(draft, path);
  } catch (error) {
    throw new CliError("home_unusable", `${path} cannot be written: ${(error as Error).message}.`, {
      next: "No hook was installed. Correct it, and try again.",
    });
  }
}

function launcherText(programPath: string): string {
  // What npx and npm's scripts add to PATH does not last.
  const lasting = (process.env.PATH ?? "").split(delimiter).filter((entry) => !entry.includes("node_modules"));
  const [holdfast = programPath, node] = ["holdfast", "node"].map((name) => findProgram(name, lasting.join(delimiter)));
  // A package manager's link to Node outlives the version that it points at.
  const nodeDirectories = new Set([process.execPath, node ?? process.execPath].map(dirname));
  const failure: FailureEvent = {
    type: "provider.event.failed",
    at: "%s",
    command: "hook",
    cause: "executable_cannot_run",
    detail: "A hook could not run Node or Holdfast, which may have moved since the hooks were installed.",
    next: "Run this again: holdfast hooks install PROVIDER",
  };
  return `#!/bin/sh
# Written by \`holdfast hooks install\`.
PATH=${shellQuote([...nodeDirectories].join(delimiter))}\${PATH:+:$PATH}
export PATH
program=${shellQuote(holdfast)}
[ -x "$program" ] || program=holdfast
"$program" "$@" && exit 0

# A hook that runs exits 0, so this one did not. Leave word for \`holdfast health\`.
PATH=$PATH:/usr/bin:/bin
umask 077
failures=\${0%/*}/../failures
mkdir -p "$failures"
printf ${shellQuote(`${JSON.stringify(failure)}\\n`)} "$(date -u +%Y-%m-%dT%H:%M:%SZ)" >"$failures/launcher.json"
exit 0
`;
}
