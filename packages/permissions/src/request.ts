/** Reads a tool call's real input into parts. */

import type { ToolInput } from "@holdfast/agents";
import { quoteWord } from "./glob.js";
import { type Part, quoted, type Subject, unreadable, unreadableCommand } from "./parts.js";
import { joinPath, type Paths } from "./paths.js";
import { hostOf, PATH_KINDS, TOOL_KINDS } from "./rule.js";
import { readShell } from "./shell.js";
import type { ToolCall } from "./types.js";
import { scriptOfWrapper } from "./words.js";

export const MAX_TOOL_PATHS = 1024;

const PATH_KEY = /^((file|notebook|absolute|dir|old|new|move|source|destination|target)_?)?paths?$|^file(_?name)?$/i;
const MOVE_KEY = /^(source|src|from|destination|dest|to|target)$/;
const PATCH_HEADER = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.*)$/gm;
const USUAL_MCP_NAME = /^mcp__(.+)/;

type Fields = Readonly<Record<string, unknown>>;

function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : value == null ? [] : [value];
}

/** There is always a part that is needed. */
export function readRequest(tool: ToolCall, paths: Paths): Part[] {
  const mcp = mcpToolOf(tool, paths.context.input);
  const { kind } = tool;
  if (mcp) {
    // A rule with no pattern still applies by the kind that the agent gave.
    const asKind: Part = { kind: String(kind ?? "other"), subject: mcp, role: "inner" };
    return [{ kind: "mcp", subject: mcp, role: "needed" }, ...(mcp.type === "mcp" ? [asKind] : [])];
  }
  if (typeof kind !== "string" || !TOOL_KINDS.includes(kind)) return [unreadable(undefined, "a tool of unknown kind")];
  if (kind === "execute") return commandParts(tool, paths);
  if (kind === "fetch") return hostParts(tool);
  if (PATH_KINDS.includes(kind)) return pathParts(kind, tool, paths);
  const whole: Part = { kind, subject: { type: "unmatchable", why: `a tool of kind ${kind}` }, role: "needed" };
  return kind === "other" ? [whole, ...possibleParts(tool, paths)] : [whole];
}

/** What a tool of kind `other` could be, going by its input. */
function possibleParts(tool: ToolCall, paths: Paths): Part[] {
  const { command, url } = fieldsOf(tool.rawInput);
  const parts = [
    ...(command == null ? [] : commandParts({ rawInput: tool.rawInput }, paths)),
    ...(url == null ? [] : hostParts(tool)),
    ...(pathsOf("other", tool).length === 0 ? [] : PATH_KINDS.flatMap((kind) => pathParts(kind, tool, paths))),
    ...(paths.context.input?.mcp ? [] : [unreadable("mcp", "a tool that may be an MCP server's")]),
  ];
  return parts.map((part) => ({ ...part, role: "possible" }));
}

function mcpToolOf(tool: ToolCall, { mcp }: ToolInput = {}): Subject | undefined {
  const at = (path: string): unknown => path.split(".").reduce<unknown>((value, key) => fieldsOf(value)[key], tool);
  const nameless: Subject = { type: "unreadable", why: "an MCP tool whose name cannot be read" };
  if (mcp && "marker" in mcp) {
    if (!at(mcp.marker)) return undefined;
    const [server, name] = [at(mcp.server), at(mcp.tool)];
    return typeof server === "string" && typeof name === "string" ? { type: "mcp", server, tool: name } : nameless;
  }
  const { field = "name", pattern = USUAL_MCP_NAME, separator = "__" } = mcp ?? {};
  const text = at(field);
  const joined = typeof text === "string" ? pattern.exec(text)?.[1] : undefined;
  if (joined === undefined) return undefined;
  const [server, ...rest] = joined.split(separator);
  // An agent cuts the middle out of a long name.
  if (!server || rest.length === 0 || joined.includes("...")) return nameless;
  return { type: "mcp", server, tool: rest.join(separator), separator };
}

function commandParts(tool: ToolCall, paths: Paths): Part[] {
  const { input: layout = {} } = paths.context;
  const input = fieldsOf(tool.rawInput);
  const source = commandLineOf(input.command ?? (layout.commandInTitle ? tool.title : undefined), input.args);
  const network = input.url == null ? [] : hostParts(tool);
  if (source === undefined) {
    return [...unreadableCommand("a command that the agent did not give"), ...network];
  }
  const parts = readShell(source, directoryOf(tool, paths), paths, layout.wrapsCommands === true);
  if (Object.keys(fieldsOf(input.env)).length > 0) {
    parts.push({ kind: "execute", subject: { type: "unmatchable", why: "an assignment" }, role: "needed" });
  }
  return [...parts, ...network];
}

function commandLineOf(command: unknown, args: unknown): string | undefined {
  const words = [...listOf(command), ...listOf(args)];
  if (command == null || !words.every((word) => typeof word === "string")) return undefined;
  if (typeof command === "string") return [command, ...words.slice(1).map(quoteWord)].join(" ");
  return scriptOfWrapper(words) ?? words.map(quoteWord).join(" ");
}

function directoryOf(tool: ToolCall, { context }: Paths): string | undefined {
  const { workdir, cwd, directory, dir_path } = fieldsOf(tool.rawInput);
  const pattern = context.input?.directoryInContent;
  const shown = listOf(tool.content)
    .map((part) => fieldsOf(fieldsOf(part).content).text)
    .map((text) => (typeof text === "string" ? pattern?.exec(text)?.[1] : undefined))
    .find(Boolean);
  const path = workdir ?? cwd ?? directory ?? dir_path ?? shown ?? ".";
  return typeof path === "string" && !path.startsWith("~") ? joinPath(context.cwd, path) : undefined;
}

function hostParts(tool: ToolCall): Part[] {
  const { url, urls } = fieldsOf(tool.rawInput);
  const all = [...listOf(url), ...listOf(urls)];
  return (all.length > 0 ? all : [undefined]).map((one) => {
    // Programs disagree on which host a URL with a backslash names.
    const host = typeof one === "string" && !/^[^?#]*\\/.test(one) ? hostOf(one) : undefined;
    if (host === undefined || host.includes("*")) return unreadable("fetch", "a request whose host cannot be read");
    return { kind: "fetch", subject: { type: "host", host }, role: "needed" };
  });
}

function pathParts(kind: string, tool: ToolCall, paths: Paths): Part[] {
  const named = pathsOf(kind, tool);
  if (named.length > MAX_TOOL_PATHS) return [unreadable(kind, "a tool with too many paths to read")];
  // A search that shows its input, and no path in it, looks in the session's directory.
  if (named.length === 0 && kind === "search" && fieldsOf(tool.rawInput).pattern != null) named.push(".");
  const directory = directoryOf(tool, paths);
  const parts = named.flatMap((path) => {
    if (typeof path !== "string" || directory === undefined) return unreadable(kind, "a path that cannot be read");
    const absolute = path.startsWith("~") ? paths.expandHome(path) : joinPath(directory, path);
    if (absolute !== undefined && !path.startsWith("file:")) return paths.parts(kind, absolute, "needed");
    return unreadable(kind, `the path ${quoted(path)}, which cannot be resolved`);
  });
  if (named.length < (kind === "move" ? 2 : 1)) parts.push(unreadable(kind, "a path that the agent did not give"));
  return parts;
}

function pathsOf(kind: string, tool: ToolCall): unknown[] {
  const input = fieldsOf(tool.rawInput);
  const inFields = (fields: Fields): unknown[] =>
    Object.entries(fields).flatMap(([key, value]) => {
      // Beside a list of files, `filepath` is a summary of them all.
      if (key === "filepath" && listOf(fields.files).length > 0) return [];
      return PATH_KEY.test(key) || (kind === "move" && MOVE_KEY.test(key)) ? listOf(value) : [];
    });
  const entries = [
    ...listOf(tool.locations),
    ...listOf(tool.content).filter((part) => fieldsOf(part).type === "diff"),
    ...listOf(input.files),
    ...listOf(input.edits),
    ...Object.values(fieldsOf(input.changes)),
  ];
  const patches = [tool.rawInput, input.patchText, input.patch, input.input].filter((text) => typeof text === "string");
  const { pattern } = input;
  const named = [
    ...inFields(input),
    ...entries.flatMap((entry) => (typeof entry === "string" ? entry : inFields(fieldsOf(entry)))),
    ...(Array.isArray(input.changes) ? [] : Object.keys(fieldsOf(input.changes))),
    ...patches.flatMap((patch) => Array.from(patch.matchAll(PATCH_HEADER), (header) => header[1]?.trim())),
    // A search for files by name can leave its directory through the pattern.
    ...(kind === "search" && typeof pattern === "string" && /^(~?\/|\.\.\/)/.test(pattern) ? [pattern] : []),
  ];
  return [...new Set(named)].filter((path) => path !== "");
}
