/** The commands and options for other machines. */
import type { CommandSpec } from "../command-table.js";
import type { OptionSpec } from "../options.js";

export const REMOTE_OPTIONS = {} as const satisfies Record<string, OptionSpec>;

export const REMOTE_COMMANDS: readonly CommandSpec[] = [];
