/** The commands and options for agents and their settings. */
import type { CommandSpec } from "../command-table.js";
import type { OptionName, OptionSpec } from "../options.js";

export const SETUP_OPTIONS = {} as const satisfies Record<string, OptionSpec>;

/** The options of every command that opens a session. */
export const OPEN_OPTIONS: readonly OptionName[] = ["agent", "approve", "start-timeout"];

export const SETUP_COMMANDS: readonly CommandSpec[] = [];
