import { parseArgs } from "node:util";
import { usageError } from "../failure.js";
import {
  type CommandSpec,
  type CommandTable,
  groupOf,
  loadAll,
  optionsToRead,
  remoteOptionsOf,
} from "./command-spec.js";
import { checkHosts } from "./hosts.js";
import { GLOBAL_OPTIONS, type OptionSpecs, type Options, SHARED_OPTIONS } from "./options.js";

const RESULT_COMMANDS: readonly string[] = ["prompt", "exec", "wait"];

export type Invocation<Command> =
  | { type: "help"; topic: readonly CommandSpec[] }
  | { type: "command"; command: Command; options: Options; args: string[] };

/** Known before parsing, so that a usage error is JSON too. */
export function wantsJson(argv: readonly string[]): boolean {
  const end = argv.indexOf("--");
  return argv.slice(0, end === -1 ? undefined : end).includes("--json");
}

/** Known before parsing, so that a usage error is a result too. */
export function wantsResult(argv: string[]): boolean {
  if (!argv.some((word) => word.startsWith("--format"))) return false;
  const { values, positionals } = parseArgs({ args: argv, options: SHARED_OPTIONS, strict: false });
  return (
    values.format === "result" && !values.help && !values.version && RESULT_COMMANDS.includes(positionals[0] ?? "")
  );
}

export async function parseInvocation<Command extends CommandSpec>(
  argv: string[],
  table: CommandTable<Command>,
): Promise<Invocation<Command>> {
  const { options, words } = readOptions(argv, await optionsToRead(argv, table));
  const version = options.version && table.get("version");
  if (version) return { type: "command", command: await version(), options, args: [] };
  const help = options.help || words[0] === "help";
  if (words[0] === "help") words.shift();
  if (words.length === 0) {
    if (help) return { type: "help", topic: await loadAll(table) };
    throw usageError("No command was given.", "Try: holdfast prompt 'echo hello', or holdfast --help");
  }

  const group = await loadAll(groupOf(table, words[0]));
  if (group.length === 0) throw usageError(`Unknown command: ${words[0]}`, "List the commands with: holdfast --help");
  const subcommand = group.find(({ name }) => name === `${words[0]} ${words[1]}`);
  const command = subcommand ?? group.find(({ name }) => name === words[0]);
  if (help) return { type: "help", topic: command ? [command] : group };
  if (!command) throw usageError(`Choose one of: ${group.map(({ name }) => name).join(", ")}.`);

  const args = words.slice(command.name.split(" ").length);
  if (options.session !== undefined && /^\[?NAME\b/.test(command.args[0] ?? "")) args.unshift(options.session);
  checkUsage(command, options, args);
  return { type: "command", command, options, args };
}

function readOptions(argv: string[], specs: OptionSpecs): { options: Options; words: string[] } {
  const { values, positionals, tokens } = parseArgs({ args: argv, options: specs, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue } = token;
    const spec = Object.hasOwn(specs, name) ? specs[name] : undefined;
    if (!spec) {
      throw usageError(`Unknown option: ${rawName}`, "If it is part of a prompt, put -- before the prompt.");
    }
    if (spec.type === "boolean") {
      if (value !== undefined) throw usageError(`${rawName} takes no value.`);
    } else if (!value) {
      throw usageError(`${rawName} needs a value: ${rawName} ${spec.value}`);
    } else if (!inlineValue && /^-\D/.test(value)) {
      throw usageError(`${rawName} needs a value.`, `If it really begins with a dash, write --${name}=${value}`);
    }
  }
  const hosts = tokens.flatMap((token) =>
    token.kind === "option" && token.name === "host" ? (token.value?.split(",") ?? []) : [],
  );
  if (hosts.length > 0) values.host = [...new Set(hosts)].join(",");
  return { options: values as Options, words: positionals };
}

function checkFormat(options: Options): void {
  const { format = "text" } = options;
  if (format !== "text" && format !== "result") throw usageError(`--format takes text or result, not ${format}.`);
  if (format === "text" && options.format && options.json) throw usageError("Give --format text or --json, not both.");
  const early = format === "result" && ["no-wait", "question"].find((name) => name in options);
  if (early)
    throw usageError(
      `--format result needs the turn's end, and --${early} returns before it.`,
      "Leave one of them out.",
    );
}

function checkUsage(command: CommandSpec, options: Options, args: readonly string[]): void {
  const next = `See: holdfast ${command.name} --help`;
  const taken = { ...GLOBAL_OPTIONS, ...command.options, ...remoteOptionsOf(command) };
  for (const name of Object.keys(options)) {
    if (!Object.hasOwn(taken, name)) {
      throw usageError(`${command.name} does not take --${name}.`, next);
    }
  }
  checkHosts(command.name, options);
  if (RESULT_COMMANDS.includes(command.name)) checkFormat(options);
  const missing = command.args[args.length];
  if (missing && !missing.startsWith("[") && (options.from ?? options["prompt-file"] ?? options.stdin) === undefined)
    throw usageError(`${command.name} needs ${missing.replace("...", "")}.`, next);
  if (args.length > command.args.length && !command.args.at(-1)?.includes("...")) {
    throw usageError(`Unexpected argument: ${args[command.args.length]}`, next);
  }
}
