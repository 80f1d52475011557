/** The commands and options for other machines. */
import type { CommandSpec } from "../command-table.js";
import type { OptionName, OptionSpec } from "../options.js";

export const REMOTE_OPTIONS = {
  host: { type: "string", value: "HOST", help: "Work on this machine, through ssh. ls takes several" },
  "remote-bin": { type: "string", value: "PATH", help: "The holdfast program on HOST (default: holdfast on its PATH)" },
  "remote-home": { type: "string", value: "DIR", help: "The home on HOST (default: its own)" },
  "no-start": { type: "boolean", help: "Fail if no daemon runs, and start none" },
} as const satisfies Record<string, OptionSpec>;

export const REMOTE_COMMANDS: readonly CommandSpec[] = [
  {
    name: "bridge",
    args: [],
    options: ["no-start"],
    summary: "Carry the daemon's wire on stdin and stdout, for --host and the SDK",
    load: () => import("../commands/bridge.js"),
  },
];

/** These are about this machine's own files and programs. */
const LOCAL_ONLY = /^(acp|agents|bridge|completions|console|daemon run|health|hooks?|trust|version)( |$)/;

export function isLocalOnly(command: string): boolean {
  return LOCAL_ONLY.test(command);
}

/** The options that lead `command` to another machine, if it can go there. */
export function remoteOptionsOf(command: CommandSpec): readonly OptionName[] {
  return isLocalOnly(command.name) ? [] : ["host", "remote-bin", "remote-home"];
}
