/** The commands and options for editors. */
import type { CommandSpec } from "../command-table.js";
import type { OptionSpec } from "../options.js";

export const EDITOR_OPTIONS = {} as const satisfies Record<string, OptionSpec>;

export const EDITOR_COMMANDS: readonly CommandSpec[] = [];
