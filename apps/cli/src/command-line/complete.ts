import { parseArgs } from "node:util";
import { connect } from "@holdfast/agent-connection";
import { AGENTS } from "@holdfast/agents";
import { PROVIDERS } from "../hooks/providers.js";
import { type CommandTable, optionsToRead, remoteOptionsOf } from "./command-spec.js";
import { GLOBAL_OPTIONS, LOG_FORMATS } from "./options.js";
import { POLICIES } from "./values.js";

/** By what the help calls an argument or an option's value. */
const CHOICES: Readonly<Record<string, readonly string[]>> = {
  POLICY: POLICIES,
  RULE: ["read", "search", "edit", "delete", "move", "execute", "fetch", "mcp"],
  FORMAT: LOG_FORMATS,
  "text|result": ["text", "result"],
  PROVIDER: PROVIDERS.map(({ name }) => name),
  AGENT: AGENTS.map(({ name }) => name),
  SHELL: ["bash", "zsh", "fish"],
};

/** What the last of a command line's `words` may become. */
export async function complete(
  words: readonly string[],
  table: CommandTable,
  home: string | undefined,
): Promise<string[]> {
  const typed = words.at(-1) ?? "";
  // Bash makes three words of --name=value.
  const args = words.slice(0, -1).filter((word) => word !== "=");
  const specs = await optionsToRead(args, table);
  const { positionals, values, tokens } = parseArgs({ args, options: specs, strict: false, tokens: true });
  if (positionals[0] === "help") positionals.shift();
  const command = await (table.get(positionals.slice(0, 2).join(" ")) ?? table.get(positionals[0] ?? ""))?.();
  const last = tokens.at(-1);
  const awaited = last?.kind === "option" && last.value === undefined ? specs[last.name]?.value : undefined;

  const choicesFor = async (placeholder = ""): Promise<readonly string[]> => {
    const kind = placeholder.replace(/[[\].]/g, "");
    if (kind !== "NAME") return CHOICES[kind] ?? [];
    return values.host ? [] : sessionNames(typeof values.home === "string" ? values.home : home, typed);
  };
  let all: readonly string[];
  if (awaited) all = await choicesFor(awaited);
  else if (typed.startsWith("-")) {
    const own = command && { ...command.options, ...remoteOptionsOf(command) };
    all = Object.keys({ ...own, ...GLOBAL_OPTIONS }).map((name) => `--${name}`);
  } else if (command?.args.length) {
    const rest = command.args.at(-1)?.includes("...") ? command.args.at(-1) : undefined;
    all = await choicesFor(command.args[positionals.length - command.name.split(" ").length] ?? rest);
  } else {
    const names = [...table.keys()].map((name) => name.split(" "));
    all = names.flatMap((name) =>
      positionals.length === 0 || name[0] === positionals[0] ? (name[positionals.length] ?? []) : [],
    );
  }
  return [...new Set(all)].filter((word) => word.startsWith(typed));
}

/** A Tab starts no daemon, and prints no error. */
async function sessionNames(home: string | undefined, typed: string): Promise<string[]> {
  const client = await connect({ home }).catch(() => undefined);
  const sessions = (await client?.listSessions({ name: typed }).catch(() => undefined)) ?? [];
  await client?.dispose();
  return sessions.flatMap(({ name }) => name ?? []);
}
