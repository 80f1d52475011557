/** The commands and options for editors. */
import type { CommandSpec } from "../command-table.js";
import type { OptionSpec } from "../options.js";
import { OPEN_OPTIONS } from "./setup.js";

export const EDITOR_OPTIONS = {} as const satisfies Record<string, OptionSpec>;

/** An editor opens many sessions, and names each one's directory itself. */
const OF_ONE_SESSION: readonly string[] = ["cwd", "resume"];

export const EDITOR_COMMANDS: readonly CommandSpec[] = [
  {
    name: "acp",
    args: [],
    options: OPEN_OPTIONS.filter((name) => !OF_ONE_SESSION.includes(name)),
    summary: "Be an ACP agent on stdio for an editor, with sessions that outlive it",
    load: () => import("../commands/acp.js"),
  },
];
