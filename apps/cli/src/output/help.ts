import type { CommandSpec } from "../command-line/command-spec.js";
import { FIRST_EXAMPLES } from "../command-line/examples.js";
import { GLOBAL_OPTIONS, type OptionSpecs } from "../command-line/options.js";
import { table } from "./table.js";

const EXIT_CODES = `Exit codes: 0 done, 1 failed, 2 usage, 3 timeout, 4 no such session, 5 permission denied,
6 lost or blocked, 7 incompatible, 130 interrupted`;

/** The help for one command, or the list of several. */
export function helpText(commands: readonly CommandSpec[]): string {
  const [only] = commands;
  if (only && commands.length === 1) {
    const options = optionList({ ...only.options, ...GLOBAL_OPTIONS });
    const lines = only.examples.map((words) => `  holdfast ${only.name} ${words}`);
    const examples = lines.length > 0 ? [`Examples:\n${lines.join("\n")}`] : [];
    return [`Usage: holdfast ${synopsis(only)} [OPTIONS]`, `${only.summary}.`, options, ...examples].join("\n\n");
  }
  return [
    "Usage: holdfast COMMAND [OPTIONS]",
    "Coding-agent sessions that outlive their clients.",
    `Commands:\n${table(commands.map((command) => ["", synopsis(command), command.summary]))}`,
    optionList(GLOBAL_OPTIONS),
    `Examples:\n${table(FIRST_EXAMPLES.map(([words, purpose]) => ["", `$ holdfast ${words}`, purpose]))}`,
    "Without a NAME, the session is the current directory's own. For a command's options: holdfast COMMAND --help",
    EXIT_CODES,
  ].join("\n\n");
}

function synopsis({ name, args }: CommandSpec): string {
  return [name, ...args].join(" ");
}

function optionList(options: OptionSpecs): string {
  const rows = Object.entries(options).map(([name, { short, value, help }]) => {
    return ["", `${short ? `-${short},` : "   "} --${name}${value ? ` ${value}` : ""}`, help];
  });
  return `Options:\n${table(rows)}`;
}
