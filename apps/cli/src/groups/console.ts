/** The command and option of the web console. */
import type { CommandSpec } from "../command-table.js";
import type { OptionSpec } from "../options.js";

export const CONSOLE_OPTIONS = {
  port: { type: "string", value: "N", help: "Listen on this port of loopback (default: a free one)" },
} as const satisfies Record<string, OptionSpec>;

export const CONSOLE_COMMANDS: readonly CommandSpec[] = [
  {
    name: "console",
    args: [],
    options: ["port"],
    summary: "Serve a web page for all sessions on loopback, and print its link",
    load: () => import("../commands/console.js"),
  },
];
