/** The commands and options for watching and tidying sessions. */
import type { CommandSpec } from "../command-table.js";
import type { OptionSpec } from "../options.js";

export const TERMINAL_OPTIONS = {} as const satisfies Record<string, OptionSpec>;

export const TERMINAL_COMMANDS: readonly CommandSpec[] = [];
