/** The syntax of a rule: `KIND` or `KIND(PATTERN)`. */

import { ANY, type Glob, ONE, readGlob } from "./glob.js";
import { type Fail, RuleSyntaxError } from "./rule-error.js";

export const MAX_RULE_CHARS = 1024;
const MAX_ALTERNATIVES = 32;

export const PATH_KINDS: readonly string[] = ["read", "edit", "delete", "move", "search"];
export const TOOL_KINDS: readonly string[] = [...PATH_KINDS, "execute", "fetch", "think", "switch_mode", "other"];
const KINDS: readonly string[] = [...TOOL_KINDS, "mcp"];

/** The names that agents' own rules have for our kinds. */
const OTHER_NAMES: Readonly<Record<string, RegExp>> = {
  execute: /^(bash|shell|exec|run|command|run_shell_command)$/,
  edit: /^(write|multiedit|write_file)$/,
  fetch: /^web_?fetch$/,
  search: /^(grep|glob)$/,
};

export type WordPattern = Glob | typeof ANY | typeof ONE;

export interface PathPattern {
  readonly from: "cwd" | "home" | "root";
  readonly names: readonly (Glob | typeof ANY)[];
}

export type Pattern =
  | { readonly type: "command"; readonly words: readonly WordPattern[] }
  | { readonly type: "path"; readonly paths: readonly PathPattern[] }
  | { readonly type: "host"; readonly host: Glob }
  | { readonly type: "mcp"; readonly server: Glob; readonly tool: Glob };

export interface Rule {
  readonly text: string;
  readonly kind: string;
  readonly pattern?: Pattern;
}

/** Throws a {@link RuleSyntaxError} for text that is no rule. */
export function parseRule(text: string): Rule {
  const fail: Fail = (index, problem) => {
    throw new RuleSyntaxError(text, index, problem);
  };
  if (text.length > MAX_RULE_CHARS) fail(MAX_RULE_CHARS, `A rule has at most ${MAX_RULE_CHARS} characters. Use a *.`);
  const control = text.search(/\p{Cc}/u);
  if (control >= 0) fail(control, "A rule is one line with no control characters. Give each rule by itself.");

  const kind = text.slice(0, text.search(/\W|$/));
  if (!KINDS.includes(kind)) fail(0, unknownKind(text, kind));
  if (text === kind) return { text, kind };
  if (text[kind.length] !== "(") fail(kind.length, `Write ${kind} or ${kind}(PATTERN), and give each rule by itself.`);
  if (!text.includes(")")) fail(text.length, "The pattern is not closed. Add a ) at the end.");
  if (!text.endsWith(")")) fail(text.lastIndexOf(")") + 1, "Text follows the pattern. Give each rule by itself.");

  const start = kind.length + 1;
  const body = text.slice(start, -1);
  if (body.trim() === "") fail(start, `The pattern is empty. Write ${kind} alone to match every such tool.`);
  const second = body.search(new RegExp(`(?<=\\)),? ?(${KINDS.join("|")})\\(`));
  if (second >= 0 && kind !== "execute") fail(start + second, "Text follows the pattern. Give each rule by itself.");
  return { text, kind, pattern: parsePattern(kind, body, (index, problem) => fail(start + index, problem)) };
}

function unknownKind(text: string, kind: string): string {
  const lower = kind.toLowerCase();
  const [prefix, server, tool = "*"] = text.split("__");
  if (prefix === "mcp" && server) return `That is not a kind of tool. Write mcp(${server}/${tool}).`;
  const meant = KINDS.find((name) => name === lower || OTHER_NAMES[name]?.test(lower));
  if (!meant) return `A rule starts with a kind of tool. Use one of: ${KINDS.join(", ")}.`;
  const rest = text.slice(kind.length).replace(/:\*\)$/, " *)");
  return `${kind} is not a kind of tool. Write ${meant}${rest.replace("(domain:", "(")}.`;
}

function parsePattern(kind: string, body: string, fail: Fail): Pattern {
  if (kind === "execute") return { type: "command", words: parseWords(body, fail) };
  const space = body.search(/^ |(?<!\\) $/);
  if (space >= 0) fail(space, "The pattern starts or ends with a space. Remove it.");
  if (kind === "fetch") return { type: "host", host: parseHost(body, fail) };
  if (kind === "mcp") {
    const [server, ...tool] = body.split("/");
    if (!server || !tool.join("")) fail(server?.length ?? 0, "Write mcp(SERVER/TOOL), or mcp(SERVER/*) for all tools.");
    return { type: "mcp", server: readGlob(server), tool: readGlob(tool.join("/")) };
  }
  if (!PATH_KINDS.includes(kind)) fail(-1, `A rule for ${kind} takes no pattern. Write ${kind} alone.`);
  return { type: "path", paths: expandBraces(body, fail).map((path) => parsePath(path, body, fail)) };
}

function parseWords(body: string, fail: Fail): WordPattern[] {
  const words: Glob[number][][] = [];
  let word: Glob[number][] | undefined;
  for (const { 0: token, index } of body.matchAll(/'[^']*'|"(?:[^"\\]|\\.)*"|\\?./g)) {
    if (token === " ") {
      word = undefined;
      continue;
    }
    if (/^['"]$/.test(token)) fail(index, `The quote is not closed. Add a ${token}.`);
    if (token === "\\") fail(index, "The backslash has nothing to escape. Remove it, or write two.");
    if (/^[;&|()]$/.test(token))
      fail(index, `A pattern is one command. Give each its own rule, or quote the ${token}.`);
    if (/^[<>]$/.test(token)) fail(index, "A redirection is not part of a command. Use an edit rule for its file.");
    if (/^[$`]$/.test(token)) fail(index, `A pattern has no expansions. Use a *, or quote the ${token}.`);
    if (!word) {
      word = [];
      words.push(word);
    }
    if (token === "*") word.push(ANY);
    else if (token[0] === "'") word.push(...token.slice(1, -1).split(""));
    else if (token[0] === '"')
      word.push(
        ...token
          .slice(1, -1)
          .replace(/\\([\\"$`])/g, "$1")
          .split(""),
      );
    else word.push(token.slice(-1));
  }
  if (/^ *[A-Za-z_]\w*=/.test(body)) fail(0, "An assignment is not part of a command. Start with the program's name.");
  // Elsewhere `git:*` means `git *`. Taken as it stands, it would be a deny rule that never applies.
  if (/[^\\]:\*$/.test(body) && !/ run \S+$/.test(body)) {
    const advice = `Write execute(${body.slice(0, -2)} *) for any arguments, or \\:* for the rest of a word.`;
    fail(body.length - 2, `A final :* is ambiguous. ${advice}`);
  }
  return words.flatMap((glob, index): WordPattern[] => {
    if (glob.length === 0 || glob.some((part) => part !== ANY)) return [glob];
    return index === words.length - 1 ? [ANY] : [ONE, ANY];
  });
}

function parseHost(body: string, fail: Fail): Glob {
  const fault = body.replace(/^\[[\da-f:.]+\]/i, (address) => "x".repeat(address.length)).search(/[^\p{L}\p{N}_.*-]/u);
  if (fault < 0 && URL.canParse(`http://${body}`)) return readGlob(hostOf(`http://${body}`) ?? body);
  return fail(Math.max(fault, 0), "The pattern is a host, with no scheme, port or path. Write fetch(example.com).");
}

/** A URL's host, in the one form that rules compare. */
export function hostOf(url: string): string | undefined {
  return (URL.canParse(url) && new URL(url).hostname.toLowerCase().replace(/\.$/, "")) || undefined;
}

function expandBraces(body: string, fail: Fail): string[] {
  let paths = [""];
  for (const { 0: token, index } of body.matchAll(/\{[^{}[\]\\]*,[^{}[\]\\]*\}|\\?./g)) {
    if (/^[[\]{}\\]$/.test(token) || (index === 0 && /^[!'"]$/.test(token))) {
      fail(index, `A path's wildcards are *, **, ? and {a,b}. Write \\${token} for the character itself.`);
    }
    const choices = token[0] === "{" ? token.slice(1, -1).split(",") : [token];
    paths = paths.flatMap((path) => choices.map((choice) => path + choice));
    if (paths.length > MAX_ALTERNATIVES) fail(index, `Braces give at most ${MAX_ALTERNATIVES} paths. Split the rule.`);
  }
  return paths;
}

function parsePath(path: string, body: string, fail: Fail): PathPattern {
  if (/^(~[^/]|\$)/.test(path)) fail(0, "A pattern has no expansions but ~/. Write the path in full.");
  const from = path[0] === "/" ? "root" : path[0] === "~" ? "home" : "cwd";
  const names = `${path.slice(from === "home" ? 1 : 0)}${path.endsWith("/") ? "**" : ""}`
    .split("/")
    .filter((name) => name !== "" && name !== ".");
  const wild = names.findIndex((name) => readGlob(name).some((part) => typeof part !== "string"));
  if (wild >= 0 && names.includes("..", wild))
    fail(body.lastIndexOf(".."), "A .. cannot follow a wildcard. Remove it.");
  return { from, names: names.map((name) => (name === "**" ? ANY : readGlob(name))) };
}
