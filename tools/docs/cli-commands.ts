import { type CommandSpec, loadAll } from "../../apps/cli/src/command-line/command-spec.js";
import {
  GLOBAL_OPTIONS,
  type OptionSpec,
  REMOTE_OPTIONS,
  SHARED_OPTIONS,
} from "../../apps/cli/src/command-line/options.js";
import { COMMANDS } from "../../apps/cli/src/commands/table.js";
import { code, generatedPage, plain, table } from "./markdown.js";

type Option = [name: string, spec: OptionSpec];

export async function cliCommandsPage(): Promise<string> {
  const commands = await loadAll(COMMANDS);
  const takers = ([name, spec]: Option): CommandSpec[] => commands.filter(({ options }) => options[name] === spec);
  // An option that several commands take is described once, and named under each of them.
  const shared = Object.entries(SHARED_OPTIONS).filter((option) => takers(option).length > 1);
  const isShared = ([name, spec]: Option): boolean => shared.some((each) => each[0] === name && each[1] === spec);

  function section(command: CommandSpec): string[] {
    const options = Object.entries(command.options);
    if (options.length === 0) return [];
    const own = options.filter((option) => !isShared(option));
    const names = options.filter(isShared).map(([name]) => code(`--${name}`));
    return [
      `### ${command.name}`,
      ...(own.length > 0 ? [optionTable(own)] : []),
      ...(names.length > 0 ? [`[Shared](#shared-options): ${names.join(", ")}`] : []),
    ];
  }

  return generatedPage("Commands and options", "the table of commands in apps/cli", [
    "Look up a command of `holdfast` or one of its options. `holdfast COMMAND --help` adds examples, and\n" +
      "[the CLI's page](cli.md) says how they behave.",
    "## Commands",
    table(["Command", "Does", "`--host`"], commands.map(commandRow)),
    "## Options of every command",
    optionTable(Object.entries(GLOBAL_OPTIONS)),
    "Those that can work on [another machine](remote.md) also take these:",
    optionTable(Object.entries(REMOTE_OPTIONS)),
    "## Shared options",
    optionTable(shared),
    "## Options by command",
    ...commands.flatMap(section),
  ]);
}

function commandRow({ name, args, options, summary, localOnly }: CommandSpec): string[] {
  const synopsis = code([name, ...args].join(" "));
  const label = Object.keys(options).length > 0 ? `[${synopsis}](#${name.replaceAll(" ", "-")})` : synopsis;
  return [label, plain(summary), localOnly ? "no" : "yes"];
}

function optionTable(options: Option[]): string {
  const rows = options.map(([name, { short, value, help }]) => [
    code(`${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`),
    plain(help),
  ]);
  return table(["Option", "Meaning"], rows);
}
