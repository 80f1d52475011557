/** The commands and options for agents and their settings. */
import type { CommandSpec } from "../command-table.js";
import type { OptionSpec } from "../options.js";

export const SETUP_OPTIONS = {} as const satisfies Record<string, OptionSpec>;

export const SETUP_COMMANDS: readonly CommandSpec[] = [];
