/** The programs that run another command, and where in their words it is. */

import type { Word } from "./parts.js";

export type Inner = (
  | { readonly type: "command"; readonly words: readonly Word[] }
  | { readonly type: "script"; readonly script: Word }
  /** A shell that reads its script from its input. */
  | { readonly type: "input" }
) & { readonly elsewhere?: boolean };

interface Syntax {
  /** The options that take a value: letters, then long names. */
  readonly values?: string;
  /** How many words stand between the options and the command. */
  readonly operands?: number;
  /** The options whose value is a script. */
  readonly script?: string;
  /** The options with which the command runs in another directory. */
  readonly moves?: string;
  /** The options with which, given no command, it starts a shell. */
  readonly shell?: string;
  /** The options with which nothing runs. */
  readonly inert?: string;
  /** It joins its words, and gives them to a shell. */
  readonly joins?: boolean;
}

const WRAPPERS: ReadonlyMap<string, Syntax> = new Map(
  Object.entries<Syntax>({
    builtin: {},
    "bundle exec": {},
    bunx: { values: "p package" },
    busybox: {},
    caffeinate: { values: "tw" },
    chronic: {},
    chrt: { operands: 1 },
    command: { inert: "vV" },
    doas: { values: "uC", shell: "s" },
    env: { values: "uCPa unset chdir argv0", script: "S split-string", moves: "C chdir" },
    eval: { joins: true },
    exec: { values: "a" },
    flock: { values: "wE timeout wait conflict-exit-code", operands: 1, script: "c command" },
    ionice: { values: "cn class classdata" },
    nice: { values: "n adjustment" },
    nohup: {},
    "npm exec": { values: "w package workspace", script: "c call" },
    npx: { values: "pw package workspace", script: "c call" },
    "pnpm dlx": { values: " package" },
    "pnpm exec": {},
    "poetry run": {},
    setsid: {},
    stdbuf: { values: "ioe input output error" },
    strace: { values: "abeEIoOpPsSuUX output" },
    su: { values: "sgG shell group", operands: 1, script: "c command", moves: "l login" },
    sudo: {
      values: "CDghpRrtTUu close-from chdir group host prompt chroot role type command-timeout other-user user",
      moves: "Di chdir login",
      shell: "is login shell",
    },
    taskset: { operands: 1 },
    time: { values: "fo format output" },
    timeout: { values: "ks kill-after signal", operands: 1 },
    unbuffer: {},
    "uv run": { values: "p python with project package extra group directory env-file", moves: " directory" },
    watch: { values: "nq interval equexit", joins: true },
    xargs: { values: "adEIJLnPRsS arg-file delimiter max-args max-procs max-chars process-slot-var" },
    "yarn dlx": { values: "p package" },
    "yarn exec": { joins: true },
  }),
);

const GIT: Syntax = { values: "Cc git-dir work-tree namespace config-env" };
const SHELLS = /^(ba|da|z|k|mk|a|fi|c|tc)?sh$/;
const MORE_WORDS: Word = { text: "…", literal: false };

export function programName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** What a command with a literal first word runs in turn. */
export function innerCommands(words: readonly Word[]): Inner[] {
  const name = programName(words[0]?.text ?? "");
  const args = words.slice(1);
  if (SHELLS.test(name)) return ofShell(args);
  if (name === "source" || name === ".") return ofScriptFile(args);
  if (name === "find") return ofFind(args);
  if (name === "trap")
    return args
      .filter(({ text }) => text !== "--")
      .slice(0, 1)
      .map(asScript);
  if (name === "alias")
    return args.map((word) => asScript({ ...word, text: `${word.text.replace(/^[^=]*=?/, "")} $@` }));
  if (name === "git") {
    // No wrapper, but `git -C app push` is what a rule for `git push` means.
    const { rest } = readOptions(args, GIT);
    if (rest.length < args.length) return [{ type: "command", words: [...words.slice(0, 1), ...rest] }];
    return args[0]?.text === "submodule" ? ofSubmodule(args.slice(1)) : [];
  }
  // Options can come before the verb, as in `pnpm --filter app exec`.
  const candidates = args[0]?.text.startsWith("-") ? args : args.slice(0, 1);
  const verbAt = candidates.findIndex(({ text }) => WRAPPERS.has(`${name} ${text}`));
  const syntax = WRAPPERS.get(verbAt < 0 ? name : `${name} ${args[verbAt]?.text}`);
  if (!syntax) return [];
  const { options, rest } = readOptions(args.slice(verbAt + 1), syntax);
  const given = (list: string | undefined) => options.find((option) => isListed(option.name, list));
  if (given(syntax.inert)) return [];
  const elsewhere = verbAt > 0 || given(syntax.moves) !== undefined;
  const script = given(syntax.script)?.value;
  if (script) return [{ ...asScript(joined([script, ...rest])), elsewhere }];
  if (rest.length === 0) return given(syntax.shell) || name === "su" ? [{ type: "input", elsewhere }] : [];
  if (syntax.joins) return [asScript(joined(rest))];
  if (name !== "xargs") return [{ type: "command", words: rest, elsewhere }];
  const replaced = given("IJ")?.value?.text ?? (given("i replace") && "{}");
  return [{ type: "command", words: replaced ? replacing(rest, replaced) : [...rest, MORE_WORDS] }];
}

function asScript(script: Word): Inner {
  return { type: "script", script };
}

function joined(words: readonly Word[]): Word {
  return { text: words.map(({ text }) => text).join(" "), literal: words.every(({ literal }) => literal) };
}

function replacing(words: readonly Word[], placeholder: string): Word[] {
  return words.map((word) => (word.text.includes(placeholder) ? { ...word, literal: false } : word));
}

function isListed(option: string, list = ""): boolean {
  const [letters = "", ...long] = list.split(" ");
  return option.startsWith("--") ? long.some((name) => name.startsWith(option.slice(2))) : letters.includes(option);
}

interface Option {
  /** A letter, or a long name with its dashes. */
  readonly name: string;
  readonly value?: Word | undefined;
}

function readOptions(args: readonly Word[], syntax: Syntax): { options: Option[]; rest: readonly Word[] } {
  const takesValue = (name: string): boolean => isListed(name, syntax.values) || isListed(name, syntax.script);
  const options: Option[] = [];
  let operands = syntax.operands ?? 0;
  let index = 0;
  for (let word = args[0]; word; word = args[++index]) {
    const { text } = word;
    if (text === "--" || text === "-" || /^\w+=/.test(text)) continue;
    if (text.startsWith("--")) {
      const [name = "", ...value] = text.split("=");
      if (value.length > 0) options.push({ name, value: { ...word, text: value.join("=") } });
      else options.push({ name, value: takesValue(name) ? args[++index] : undefined });
    } else if (text.startsWith("-")) {
      const letters = text.slice(1).split("");
      const last = letters.findIndex(takesValue);
      for (const name of last < 0 ? letters : letters.slice(0, last)) options.push({ name });
      if (last < 0) continue;
      const attached = text.slice(last + 2);
      options.push({ name: text.charAt(last + 1), value: attached ? { ...word, text: attached } : args[++index] });
    } else if (operands-- <= 0) break;
  }
  return { options, rest: args.slice(index) };
}

function ofShell(args: readonly Word[]): Inner[] {
  let letters = "";
  let index = 0;
  for (let word = args[0]; word?.literal && /^[-+]/.test(word.text); word = args[++index]) {
    if (/^--(version|help)$/.test(word.text)) return [];
    if (!word.text.startsWith("--")) letters += word.text;
    if (/^([-+][a-zA-Z]*[oO]|--rcfile|--init-file)$/.test(word.text)) index++;
  }
  const first = args[index];
  if (!first) return [{ type: "input" }];
  if (letters.includes("c")) return [asScript(first)];
  return letters.includes("s") ? [{ type: "input" }] : ofScriptFile(args.slice(index));
}

/** The file is not read, but a rule that names it applies. */
function ofScriptFile(words: readonly Word[]): Inner[] {
  return [/^\/(dev|proc)\//.test(words[0]?.text ?? "") ? { type: "input" } : { type: "command", words }];
}

function ofSubmodule(args: readonly Word[]): Inner[] {
  const [verb, ...more] = readOptions(args, {}).rest;
  return verb?.text === "foreach" ? [{ ...asScript(joined(readOptions(more, {}).rest)), elsewhere: true }] : [];
}

function ofFind(args: readonly Word[]): Inner[] {
  const actions: { words: Word[]; elsewhere: boolean }[] = [];
  let open: Word[] | undefined;
  for (const word of args) {
    if (open && (word.text === ";" || (word.text === "+" && open.at(-1)?.text === "{}"))) open = undefined;
    else if (open) open.push(word);
    else if (/^-(exec|ok)(dir)?$/.test(word.text)) {
      open = [];
      actions.push({ words: open, elsewhere: word.text.endsWith("dir") });
    }
  }
  return actions.map(({ words, elsewhere }) => ({ type: "command", words: replacing(words, "{}"), elsewhere }));
}
