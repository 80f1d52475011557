/** Learns a built program's commands and flags by running it, and never lets a command do its work. */
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";

export interface Flag {
  /** With its dashes, as is `short`. */
  name: string;
  short?: string;
  takesValue: boolean;
}

/** The flags that each command takes. The command "" is the program itself. */
export type CommandLine = Record<string, Flag[]>;

/**
 * For each program whose help is written by hand, and so may list a command that is gone: a flag with a bad value,
 * which it refuses only once it has found the command.
 */
const REFUSED_LATE: Readonly<Record<string, string>> = { "holdfast-lifeboat": "--watch=never", pylon: "--port=never" };

/** Programs take these without listing them. */
const CONVENTIONAL: readonly Flag[] = [
  { name: "--help", short: "-h", takesValue: false },
  { name: "--version", short: "-V", takesValue: false },
];

/** It only catches a hang. */
const TIMEOUT_MS = 60_000;

type Run = (...args: string[]) => Promise<{ ok: boolean; output: string }>;

/** `name` is what users type, and `file` is the program. */
export async function readCommandLine(name: string, file: string): Promise<CommandLine> {
  const home = mkdtempSync(join(tmpdir(), "holdfast-help-"));
  const options = { cwd: home, env: { HOME: home, PATH: home }, timeout: TIMEOUT_MS };
  const run: Run = (...args) =>
    new Promise((resolve) => {
      execFile(process.execPath, [file, ...args], options, (error, stdout, stderr) =>
        resolve({ ok: !error, output: stdout + stderr }),
      ).stdin?.end();
    });
  try {
    return await explore(name, run);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

async function explore(name: string, run: Run): Promise<CommandLine> {
  const { ok, output: help } = await run("--help");
  if (!ok) throw new Error(`\`${name} --help\` failed, so its commands cannot be checked:\n${help}`);
  if ((await run("--no-such-flag", "--help")).ok)
    throw new Error(`${name} must refuse an unknown flag also beside --help, or its flags cannot be checked.`);

  const commands = commandsIn(name, help);
  const completes = commands.some(([command]) => command === "completions");
  /** A command line is parsed before `--help` is obeyed. */
  const parses = async (words: string[]): Promise<boolean> => (await run(...words, "--help")).ok;

  /** A flag as the parser really takes it, if it does. */
  async function probe(words: string[], flag: Flag): Promise<Flag | undefined> {
    for (const each of [flag, { ...flag, takesValue: !flag.takesValue }]) {
      if (await parses([...words, ...formsOf(each)])) return each;
      const long = { ...each, short: undefined };
      if (each.short && (await parses([...words, ...formsOf(long)]))) return long;
    }
    return undefined;
  }

  // A command's own help shows which flags it takes, so the parser is asked about each flag only once.
  const probes = new Map<string, Promise<Flag | undefined>>();
  const keyOf = (flag: Flag): string => formsOf(flag).join(" ");
  async function taken(words: string[], listed: Flag[]): Promise<Flag[]> {
    const unproved = listed.filter((flag) => !probes.has(keyOf(flag)));
    // One run usually proves them all. `--version` goes alone, as it wins over `--help` and would use the others.
    const batch = unproved.filter(({ name }) => name !== "--version");
    const allParse = batch.length > 1 && parses([...words, ...batch.flatMap(formsOf)]);
    const prove = async (flag: Flag): Promise<Flag | undefined> =>
      batch.includes(flag) && (await allParse) ? flag : probe(words, flag);
    for (const flag of unproved) probes.set(keyOf(flag), prove(flag));
    return (await Promise.all(listed.map((flag) => probes.get(keyOf(flag))))).flatMap((flag) => flag ?? []);
  }

  /** Completions offer flags that the help leaves out, such as `--host`. */
  async function flagsOf(words: string[], text: string): Promise<Flag[]> {
    const listed = flagsIn(text);
    const offered = completes ? (await run("completions", "bash", "--", ...words, "--")).output.match(/^--\S+/gm) : [];
    const unlisted = (offered ?? []).filter((flag) => !listed.some((each) => each.name === flag));
    return taken(words, [...listed, ...unlisted.map((flag) => ({ name: flag, takesValue: true }))]);
  }

  const own = await flagsOf([], help);
  const hidden = CONVENTIONAL.filter((flag) => !own.some((each) => each.name === flag.name));
  const commandLine: CommandLine = { "": [...own, ...(await taken([], hidden))] };
  if (commands.length > 0 && (await run("help")).ok) commandLine.help = [];

  const refusedLate = REFUSED_LATE[name];
  const refusal = async (command: string, args: string[]): Promise<string> =>
    (await run(...command.split(" "), ...args, refusedLate ?? "")).output;
  const queue = commands.values();
  async function work(): Promise<void> {
    for (const [command, args] of queue) {
      if (refusedLate) {
        const unknown = (await refusal("no-such-command", args)).replaceAll("no-such-command", command);
        if ((await refusal(command, args)) === unknown) continue;
      }
      const words = command.split(" ");
      const { ok, output } = await run(...words, "--help");
      // Without a help of its own, a command shares the program's flags.
      if (ok) commandLine[command] = output === help ? [] : await flagsOf(words, output);
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return commandLine;
}

/** A flag's long and short form, with a value attached if it takes one. */
function formsOf({ name, short, takesValue }: Flag): string[] {
  return takesValue ? [`${name}=1`, ...(short ? [`${short}1`] : [])] : [name, ...(short ? [short] : [])];
}

/** Each command that a help lists or gives the usage of, with the placeholders of its required arguments. */
function commandsIn(name: string, help: string): [command: string, args: string[]][] {
  const listed = [...help.matchAll(/^ {2}([a-z][a-z-]*(?:,? [a-z][a-z-]*)*)((?: [A-Z[]\S*)*) {2,}\S/gm)];
  const used = [...help.matchAll(new RegExp(`^(?:Usage:)? +${name} ([a-z][a-z-]*)()`, "gm"))];
  return [...listed, ...used].flatMap(([, names = "", args = ""]) =>
    names.split(", ").map((command): [string, string[]] => [command, args.match(/(?<= )[A-Z]\S*/g) ?? []]),
  );
}

/** The flags in a help's list of options, and in the brackets of its usage. */
function flagsIn(help: string): Flag[] {
  const matches = [
    ...help.matchAll(/^ +(?:(-\w), )?(--[\w-]+)( \S)?/gm),
    ...help.matchAll(/\[()(--[\w-]+)( [^\]]+)?\]/g),
  ];
  const flags = matches.map(([, short, name = "", value]) => ({
    name,
    short: short || undefined,
    takesValue: !!value,
  }));
  return flags.filter((flag, index) => flags.findIndex((each) => each.name === flag.name) === index);
}
