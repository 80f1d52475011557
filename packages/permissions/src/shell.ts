/** Takes a command line apart: every command that it could run, and every file that it redirects. */

import {
  type AndOr,
  type Command,
  type CommandArgument,
  forEachChild,
  parse,
  type Redirect,
  type Redirection,
  type SyntaxNode,
} from "unbash";
import { type Part, quoted, unreadable, unreadableCommand, type Word } from "./parts.js";
import { joinPath, MAX_PATH_CHARS, type Paths } from "./paths.js";
import { isLiteral, readWord, unwrap } from "./words.js";
import { innerCommands } from "./wrappers.js";

export const MAX_COMMAND_CHARS = 128 * 1024;
/** In nodes of the syntax tree and wrappers. A substitution or a subshell takes up to six. */
export const MAX_SHELL_DEPTH = 128;
/** Wrappers have their words read again, and this bounds the sum. */
const MAX_READ_CHARS = 4 * MAX_COMMAND_CHARS;
/** Each is matched against every rule on the daemon's thread. */
export const MAX_COMMANDS = 1024;
export const MAX_REDIRECTIONS = 256;
const MAX_DIRECTORIES = 8;
const NO_FILES: readonly string[] = ["/dev/null", "/dev/stdout", "/dev/stderr"];

/** Where the shell could be, or `undefined` for anywhere. */
type Directories = readonly string[] | undefined;

export function readShell(source: string, directory: string | undefined, paths: Paths, wrapped: boolean): Part[] {
  const reader = new ShellReader(paths, directory === undefined ? undefined : [directory]);
  try {
    if (source.length > MAX_COMMAND_CHARS) reader.giveUp("a command that is too long to read");
    else if (source.includes("\0")) reader.giveUp("a command with a NUL in it");
    else reader.script(wrapped ? unwrap(source) : source);
  } catch (error) {
    // The parser recurses, so deep nesting can overflow its stack.
    if (!(error instanceof RangeError)) throw error;
    reader.giveUp("a command that is nested too deeply to read");
  }
  return reader.finish();
}

class ShellReader {
  readonly #parts: Part[] = [];
  readonly #files: { kind: string; path: string; role: Part["role"]; from: Directories }[] = [];
  #role: Part["role"] = "needed";
  #depth = 0;
  #read = 0;

  constructor(
    private readonly paths: Paths,
    private directories: Directories,
  ) {}

  finish(): Part[] {
    if (this.#parts.length === 0) this.#bar("a command line with no command");
    if (this.#parts.splice(MAX_COMMANDS).length > 0) this.giveUp("a command line with too many commands to read");
    if (this.#files.length > MAX_REDIRECTIONS) this.giveUp("a command with too many redirections to read");
    const files = this.#files
      .slice(0, MAX_REDIRECTIONS)
      .flatMap(
        ({ kind, path, role, from }) =>
          (path.startsWith("/") ? ["/"] : from)?.flatMap((at) => this.paths.parts(kind, joinPath(at, path), role)) ??
          unreadable(kind, `the path ${quoted(path)}, whose directory is not known`, role),
      );
    return [...this.#parts, ...files];
  }

  giveUp(why: string): void {
    this.#parts.push(...unreadableCommand(why, this.#role));
  }

  script(source: string): void {
    if (this.#affords(source.length)) this.#visit(parse(source));
  }

  #affords(chars: number): boolean {
    this.#read += chars;
    if (this.#read <= MAX_READ_CHARS) return true;
    this.giveUp("a command with too many wrappers to read");
    return false;
  }

  #bar(why: string): void {
    this.#parts.push({ kind: "execute", subject: { type: "unmatchable", why }, role: this.#role });
  }

  #nested(read: () => void): void {
    if (++this.#depth > MAX_SHELL_DEPTH) this.giveUp("a command that is nested too deeply to read");
    else read();
    this.#depth--;
  }

  readonly #visit = (node: SyntaxNode): void => this.#nested(() => this.#take(node));

  #take(node: SyntaxNode): void {
    const before = this.directories;
    const firstFile = this.#files.length;
    switch (node.type) {
      case "Command":
        this.#command(node);
        return;
      case "AndOr":
        this.#chain(node);
        return;
      case "Redirected":
        for (const child of [...node.redirects, node.command]) this.#visit(child);
        return;
      case "Redirect":
        this.#redirect(node);
        break;
      case "Script":
        if ("errors" in node && node.errors?.length) this.giveUp("a command that does not parse");
        break;
      case "CommandExpansion":
      case "ProcessSubstitution":
      case "ArithmeticCommandExpansion":
        if (node.script) this.#bar("a substitution");
        else this.giveUp("a substitution that does not parse");
        break;
      default: {
        const why = whyUnmatchable(node);
        if (why) this.#bar(why);
      }
    }
    forEachChild(node, this.#visit);

    if (["Subshell", "CommandExpansion", "ProcessSubstitution"].includes(node.type)) this.directories = before;
    // A function runs wherever it is called, and a loop starts each round where the last one ended.
    const moved = this.directories !== before;
    if (node.type === "Function" || (moved && ["For", "ArithmeticFor", "Select", "While"].includes(node.type))) {
      for (const file of this.#files.slice(firstFile)) file.from = undefined;
      if (moved) this.directories = undefined;
    }
  }

  /** A `cd` can fail, so only what follows it by `&&` is sure to run in the new directory. */
  #chain({ commands, operators }: AndOr): void {
    let anywhere = this.directories;
    let sure = true;
    for (const [index, command] of commands.entries()) {
      const before = this.directories;
      this.#visit(command);
      anywhere = union(anywhere, this.directories);
      sure &&= operators[index] === "&&";
      if (!sure) this.directories = anywhere;
      else if (command.type === "Command" && command.name?.value === "cd") {
        this.directories = this.#afterCd(before, command.args);
      }
    }
  }

  #afterCd(from: Directories, [target, ...more]: readonly CommandArgument[]): Directories {
    const path = target && more.length === 0 ? this.#pathOf(target) : undefined;
    if (path === undefined || path.startsWith("-")) return undefined;
    const next = path.startsWith("/") ? [path] : from?.map((directory) => joinPath(directory, path));
    return next?.every(({ length }) => length <= MAX_PATH_CHARS) ? next : undefined;
  }

  #pathOf(node: CommandArgument): string | undefined {
    const { text, literal } = readWord(node);
    if (!literal) return undefined;
    return node.text.startsWith("~") ? this.paths.expandHome(text) : text;
  }

  #command(node: Command): void {
    if (node.prefix.some(({ type }) => type === "Assignment")) this.#bar("an assignment");
    forEachChild(node, this.#visit);
    if (!node.name) return;
    const before = this.directories;
    this.#run([node.name, ...node.args].map(readWord), inputOf(node.redirects));
    if (node.name.value === "cd") this.directories = union(before, this.#afterCd(before, node.args));
  }

  #run(words: readonly Word[], input: Word | undefined): void {
    const [program] = words;
    if (!program) return;
    if (!program.literal) {
      this.#parts.push(unreadable("execute", `the program ${quoted(program.text)}, which is not literal`, this.#role));
      this.directories = undefined;
      return;
    }
    this.#parts.push({ kind: "execute", subject: { type: "command", words }, role: this.#role });
    const role = this.#role;
    const before = this.directories;
    this.#role = "inner";
    for (const inner of innerCommands(words)) {
      this.directories = inner.elsewhere || program.text === "trap" ? undefined : before;
      this.#nested(() => {
        if (inner.type !== "command") this.#innerScript(inner.type === "script" ? inner.script : input);
        else if (this.#affords(inner.words.length)) this.#run(inner.words, input);
      });
    }
    this.#role = role;
    // Only what runs in the shell itself can move it.
    if (["cd", "pushd", "popd", "source", "."].includes(program.text)) this.directories = undefined;
    else if (!["eval", "command", "builtin"].includes(program.text)) this.directories = before;
  }

  #innerScript(script: Word | undefined): void {
    if (script) this.script(script.text);
    if (script?.literal) return;
    this.giveUp("a script that is only known when it runs");
    this.directories = undefined;
  }

  #redirect({ operator, target }: Redirect): void {
    // The parser reports a missing target, and a process substitution is no file.
    if (!target || (target.parts?.length === 1 && target.parts[0]?.type === "ProcessSubstitution")) return;
    const path = this.#pathOf(target);
    if (path !== undefined && (NO_FILES.includes(path) || (operator.endsWith("&") && /^(\d+-?|-)$/.test(path)))) return;
    if (/^\/dev\/(tcp|udp)\//.test(target.value)) this.#bar("a redirection to the network");
    const uses: [string, Part["role"]][] = [];
    if (operator.includes(">")) uses.push(["edit", this.#role]);
    if (operator.includes("<")) uses.push(["read", "inner"]);
    for (const [kind, role] of uses) {
      if (path !== undefined) this.#files.push({ kind, path, role, from: this.directories });
      else this.#parts.push(unreadable(kind, `the path ${quoted(target.text)}, which is not literal`, role));
    }
  }
}

function union(a: Directories, b: Directories): Directories {
  if (a === b) return a;
  const all = a && b && [...new Set([...a, ...b])];
  return all && all.length <= MAX_DIRECTORIES ? all : undefined;
}

/** A command's input, if it is written on the command line. */
function inputOf(redirects: readonly Redirection[]): Word | undefined {
  const last = redirects.findLast(({ operator }) => operator.startsWith("<"));
  if (!last || last.descriptor || last.type === "Redirect") return undefined;
  if (last.type === "HereString") return last.target && readWord(last.target);
  const { text, parts } = last.body;
  return { text, literal: last.delimiter?.quoted || (!text.includes("\\") && (parts?.every(isLiteral) ?? true)) };
}

/** Syntax that can set a variable or evaluate one as code, and so change what an allowed command does. */
function whyUnmatchable(node: SyntaxNode): string | undefined {
  switch (node.type) {
    case "Function":
      return "a function's definition";
    case "ArithmeticExpansion":
    case "ArithmeticCommand":
    case "ArithmeticFor":
      return "arithmetic";
    case "TestCommand":
      return "a [[ test";
    case "Coproc":
    case "Select":
    case "FileDescriptorVariable":
      return "an assignment";
    case "For":
      // Variables that programs read are in capitals, but for zsh's `path`.
      return /^([A-Z_][A-Z\d_]+|path)$/.test(node.name.value) ? "an assignment" : undefined;
    case "ParameterExpansion":
      return node.index ||
        node.prefix === "!" ||
        /^(:?=|:|@)$/.test(node.operation?.operator ?? "") ||
        node.operation?.type === "Unknown"
        ? "an expansion that assigns or evaluates"
        : undefined;
    default:
      return undefined;
  }
}
