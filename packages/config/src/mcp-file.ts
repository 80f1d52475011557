/** MCP servers, from the files that agents and editors keep them in, in the form that ACP takes. */
import type { McpServer } from "@holdfast/protocol";
import { findProgram } from "./find-program.js";
import type { JsonValue } from "./json-value.js";
import { userHome } from "./locations.js";
import { checkVariableName, expand, expandSecret } from "./variables.js";

/** The key of the list in most programs, in VS Code and in Zed. */
const LIST_KEYS: readonly string[] = ["mcpServers", "servers", "context_servers"];
const COMMON_KEYS = ["name", "type", "transport", "disabled", "enabled"] as const;
const URL_KEYS = ["url", "httpUrl", "serverUrl"] as const;
/** ACP cannot carry these, and without them a server is the same and is allowed no more. */
const IGNORED_KEYS = ["description", "timeout", "autoApprove", "alwaysAllow", "trust", "source", "gallery", "version"];
const TRANSPORTS: ReadonlyMap<string, "stdio" | "http" | "sse"> = new Map([
  ["stdio", "stdio"],
  ["http", "http"],
  ["streamable-http", "http"],
  ["streamableHttp", "http"],
  ["sse", "sse"],
]);

type BuiltInVariables = Record<"workspaceFolder" | "userHome", string>;

/** The servers that are switched on, by name. */
export function serverEntries(root: JsonValue): Map<string, JsonValue> {
  const members = root.members();
  const [list, second] = LIST_KEYS.flatMap((key) => members.get(key) ?? []);
  if (!list) throw root.error('has no "mcpServers".', 'Write: {"mcpServers": {"NAME": {"command": "PROGRAM"}}}');
  if (second) throw second.error(`is a second list of servers, beside ${list.key}.`);
  const entries = [...named(list)].filter(([name, server]) => {
    if (name === "" || name.length > 128) throw server.error("needs a name of 1 to 128 characters.");
    const fields = server.members();
    return fields.get("disabled")?.flag() !== true && fields.get("enabled")?.flag() !== false;
  });
  if (entries.length === 0) throw list.error("has no server that is switched on.");
  return new Map(entries);
}

/** `cwd` is the session's directory. */
export function readMcpServers(root: JsonValue, cwd: string): McpServer[] {
  const builtIns = { workspaceFolder: cwd, userHome: userHome(root.source.env) };
  return [...serverEntries(root)].map(([name, server]) => {
    const fields = server.members();
    const stated = fields.get("type") ?? fields.get("transport");
    const transport = stated && TRANSPORTS.get(stated.text());
    if (stated && !transport) throw stated.error("must be stdio, http or sse.");
    const isLocal = transport ? transport === "stdio" : !URL_KEYS.some((key) => fields.has(key));
    return isLocal ? localServer(name, server, builtIns) : webServer(name, server, builtIns, transport);
  });
}

function localServer(name: string, server: JsonValue, builtIns: BuiltInVariables): McpServer {
  const { command, args, env } = server.fields(["command", "args", "env", ...COMMON_KEYS], IGNORED_KEYS);
  if (!command) throw server.error('needs a "command" or a "url".');
  command.text();
  const variables = pairs(env, builtIns);
  const written = expand(command, builtIns);
  // ACP wants the whole path.
  const program = findProgram(
    written.includes("/") ? command.path(written, builtIns.workspaceFolder) : written,
    variables.find((variable) => variable.name === "PATH")?.value ?? server.source.env.PATH,
  );
  if (!program) {
    // Arguments, and what variables give, may be secrets.
    const shown = command.text().replace(/(?<=\S\s+)\S.*/s, "...");
    throw command.error(`names no program that can be run: "${shown}"`, 'Install it. Its arguments go in "args".');
  }
  return { name, command: program, args: args?.items().map((arg) => expand(arg, builtIns)) ?? [], env: variables };
}

function webServer(
  name: string,
  server: JsonValue,
  builtIns: BuiltInVariables,
  transport: string | undefined,
): McpServer {
  const fields = server.fields([...URL_KEYS, "headers", ...COMMON_KEYS], IGNORED_KEYS);
  const [address, second] = URL_KEYS.flatMap((key) => fields[key] ?? []);
  if (!address) throw server.error('needs a "url".');
  if (second) throw second.error("is a second address.");
  const url = expand(address, builtIns);
  if (!/^https?:\/\/\S+$/i.test(url) || !URL.canParse(url)) throw address.error("must be an http or https address.");
  const isSse = transport ? transport === "sse" : !fields.httpUrl && /\/sse\/?$/.test(new URL(url).pathname);
  const headers = pairs(fields.headers, builtIns);
  const invalid = headers.find((header) => /[^\t -~]/.test(header.name + header.value));
  if (invalid && fields.headers) {
    throw fields.headers.error(`${invalid.name} is not plain ASCII. Look for a no-break space or a line break.`);
  }
  // Spaces around a value are no part of it in HTTP, and some clients refuse them.
  const trimmed = headers.map((header) => ({ ...header, value: header.value.trim() }));
  return { type: isSse ? "sse" : "http", name, url, headers: trimmed };
}

function pairs(list: JsonValue | undefined, builtIns: BuiltInVariables): { name: string; value: string }[] {
  return [...(list ? named(list) : [])].map(([name, entry]) => {
    checkVariableName(name, entry);
    const value = list?.type === "array" ? entry.fields(["name", "value"]).value : entry;
    if (!value) throw entry.error('needs a "value".');
    return { name, value: expandSecret(value, builtIns) };
  });
}

/** An object's members, or as ACP writes them, a list's items that each have a `name`. */
function named(list: JsonValue): Map<string, JsonValue> {
  if (list.type !== "array") return list.members();
  const entries = new Map<string, JsonValue>();
  for (const item of list.items()) {
    const name = item.members().get("name");
    if (!name) throw item.error('needs a "name".');
    if (entries.has(name.text())) throw name.error("is there twice.");
    entries.set(name.text(), item);
  }
  return entries;
}
