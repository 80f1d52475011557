/** MCP servers, from the files that agents and editors keep them in, in the form that ACP takes. */
import { basename } from "node:path";
import type { McpServer } from "@holdfast/protocol";
import { type JsonValue, readJsonFile } from "./json-value.js";
import { userHome } from "./locations.js";
import { CODEX_LIST_KEY, codexServer, readCodexFile } from "./mcp-codex.js";
import { geminiFilter, isGeminiFile } from "./mcp-gemini.js";
import { type Expander, localServer, named, pairs, webServer } from "./mcp-server.js";
import type { Environment } from "./types.js";
import { expand, expandBareToo, expandSecret } from "./variables.js";

/** The key of the list in most programs, in VS Code, in Zed and in Codex. */
const LIST_KEYS: readonly string[] = ["mcpServers", "servers", "context_servers", CODEX_LIST_KEY];
const COMMON_KEYS = ["name", "type", "transport", "disabled", "enabled"] as const;
const URL_KEYS = ["url", "httpUrl", "serverUrl"] as const;
/** ACP cannot carry these, and without them a server is the same and is allowed no more. */
const IGNORED_KEYS = [
  "description",
  "timeout",
  "autoApprove",
  "alwaysAllow",
  "trust",
  "source",
  "gallery",
  "version",
  "dev",
  "remote",
  "settings",
  "alwaysLoad",
];
const TRANSPORTS: ReadonlyMap<string, "stdio" | "http" | "sse"> = new Map([
  ["stdio", "stdio"],
  ["local", "stdio"],
  ["http", "http"],
  ["streamable-http", "http"],
  ["streamableHttp", "http"],
  ["sse", "sse"],
]);

export async function readMcpFile(path: string, env: Environment): Promise<JsonValue> {
  return /\.toml$/i.test(path) ? readCodexFile(path, env) : readJsonFile(path, env);
}

/** The servers that are switched on, by name. */
export function serverEntries(root: JsonValue): Map<string, JsonValue> {
  const isOn = isGeminiFile(root) ? geminiFilter(root) : () => true;
  const entries = listedServers(root).filter(([name, server]) => {
    if (name === "" || name.length > 128) throw server.error("needs a name of 1 to 128 characters.");
    const fields = server.members();
    return fields.get("disabled")?.flag() !== true && fields.get("enabled")?.flag() !== false && isOn(name);
  });
  return new Map(entries);
}

function listedServers(root: JsonValue): [string, JsonValue][] {
  const members = root.members();
  const [list, second] = LIST_KEYS.flatMap((key) => members.get(key) ?? []);
  if (list && second) throw second.error(`is a second list of servers, beside ${list.key}.`);
  if (list) return [...named(list)];
  // VS Code's settings have the list one level down.
  const nested = membersOf(members.get("mcp")).get("servers");
  if (nested) return [...named(nested)];
  const rest = [...members].filter(([name]) => name !== "$schema");
  if (rest.some(([, value]) => looksLikeServer(value))) return rest;
  const misnamed = rest.find(([name]) => /^mcp.?servers?$/i.test(name) || name === "command" || name === "url");
  if (misnamed) throw root.error('has no "mcpServers".', 'Write: {"mcpServers": {"NAME": {"command": "PROGRAM"}}}');
  return [];
}

function membersOf(value: JsonValue | undefined): Map<string, JsonValue> {
  return value?.type === "object" ? value.members() : new Map();
}

function looksLikeServer(value: JsonValue): boolean {
  const members = membersOf(value);
  return ["command", ...URL_KEYS].some((key) => members.has(key));
}

/** `cwd` is the session's directory. */
export function readMcpServers(root: JsonValue, cwd: string): McpServer[] {
  const entries = [...serverEntries(root)];
  if (root.members().has(CODEX_LIST_KEY)) return entries.map(([name, server]) => codexServer(name, server, cwd));
  const builtIns = {
    workspaceFolder: cwd,
    workspaceFolderBasename: basename(cwd),
    userHome: userHome(root.source.env),
    CLAUDE_PROJECT_DIR: cwd,
  };
  const [plain, secret] = isGeminiFile(root) ? [expandBareToo, expandBareToo] : [expand, expandSecret];
  const expanders: Expanders = { plain: (value) => plain(value, builtIns), secret: (value) => secret(value, builtIns) };
  return entries.map(([name, server]) => {
    const fields = server.members();
    const stated = fields.get("type") ?? fields.get("transport");
    const transport = stated && TRANSPORTS.get(stated.text());
    if (stated && !transport) throw stated.error("must be stdio, http or sse.");
    const isLocal = transport ? transport === "stdio" : !URL_KEYS.some((key) => fields.has(key));
    return isLocal ? readLocal(name, server, expanders, cwd) : readWeb(name, server, expanders, transport);
  });
}

/** `secret` is for the values of variables and headers. */
type Expanders = Record<"plain" | "secret", Expander>;

function readLocal(name: string, server: JsonValue, { plain, secret }: Expanders, cwd: string): McpServer {
  const outer = server.fields(["command", "args", "env", ...COMMON_KEYS], IGNORED_KEYS);
  // Zed's older form has the program, its arguments and its variables in one object.
  const inner =
    outer.command?.type === "object" ? outer.command.fields(["path", "args", "env"], ["timeout"]) : undefined;
  const stray = inner && (outer.args ?? outer.env);
  if (stray) throw stray.error('belongs inside "command", beside "path".');
  const { args, env } = inner ?? outer;
  const command = inner ? inner.path : outer.command;
  if (!command) {
    const next = 'Only its editor can run an extension\'s server. Write its command, or set "enabled": false.';
    throw server.error('needs a "command" or a "url".', server.members().has("settings") ? next : undefined);
  }
  return localServer(name, { command, args, variables: pairs(env, secret) }, plain, cwd);
}

function readWeb(name: string, server: JsonValue, { plain, secret }: Expanders, transport?: string): McpServer {
  const fields = server.fields([...URL_KEYS, "headers", ...COMMON_KEYS], IGNORED_KEYS);
  const [address, second] = URL_KEYS.flatMap((key) => fields[key] ?? []);
  if (!address) throw server.error('needs a "url".');
  if (second) throw second.error("is a second address.");
  const web = webServer(name, address, plain, pairs(fields.headers, secret), fields.headers ?? server);
  const isSse = transport ? transport === "sse" : !fields.httpUrl && /\/sse\/?$/.test(new URL(web.url).pathname);
  return { type: isSse ? "sse" : "http", ...web };
}
