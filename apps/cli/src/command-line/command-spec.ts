import { parseArgs } from "node:util";
import { type OptionSpecs, REMOTE_OPTIONS, SHARED_OPTIONS } from "./options.js";

/** All that parsing, help and completions know of a command. */
export interface CommandSpec {
  /** One word, or a group and a word. */
  name: string;
  /** Its arguments: `[NAME]` may be left out, and `TEXT...` takes all that remain. */
  args: readonly string[];
  /** In the order of its help, without the global and the remote ones. */
  options: OptionSpecs;
  summary: string;
  /** Each is the words after its name. */
  examples: readonly string[];
  /** It is about this machine's own files and programs, so it takes no `--host`. */
  localOnly: boolean;
}

/** By name. A command's file loads only when it is asked for. */
export type CommandTable<Command extends CommandSpec = CommandSpec> = ReadonlyMap<string, () => Promise<Command>>;

export function loadAll<Command extends CommandSpec>(table: CommandTable<Command>): Promise<Command[]> {
  return Promise.all([...table.values()].map((load) => load()));
}

/** The commands whose name begins with this word. */
export function groupOf<Command extends CommandSpec>(
  table: CommandTable<Command>,
  word: string | undefined,
): CommandTable<Command> {
  return new Map([...table].filter(([name]) => name.split(" ")[0] === word));
}

/** The options that lead `command` to another machine, if it can go there. */
export function remoteOptionsOf(command: CommandSpec): OptionSpecs {
  return command.localOnly ? {} : REMOTE_OPTIONS;
}

/** Tells whether `--host` may go with the first word of a command. */
export async function hostFilter(table: CommandTable): Promise<(word: string) => boolean> {
  const commands = await loadAll(table);
  return (word) => !commands.filter(({ name }) => name.split(" ")[0] === word).every(({ localOnly }) => localOnly);
}

/**
 * Enough options to read `argv` as those of all commands would. An option may stand before its command, and its value
 * then passes for a word, so the command is guessed. The others load only if that leaves an option unknown.
 */
export async function optionsToRead(argv: string[], table: CommandTable): Promise<OptionSpecs> {
  const read = (options: OptionSpecs) => parseArgs({ args: argv, options, strict: false, tokens: true });
  const guess = read(SHARED_OPTIONS).positionals.find((word) => groupOf(table, word).size > 0);
  const options = await optionsOf(groupOf(table, guess));
  const knowsAll = read(options).tokens.every((token) => token.kind !== "option" || Object.hasOwn(options, token.name));
  return knowsAll ? options : optionsOf(table);
}

async function optionsOf(table: CommandTable): Promise<OptionSpecs> {
  return Object.assign({}, SHARED_OPTIONS, ...(await loadAll(table)).map(({ options }) => options));
}
