/** The servers in Codex's `config.toml`. Its values are plain text, and keys of their own name the variables. */
import type { McpServer } from "@holdfast/protocol";
import { ConfigError } from "./error.js";
import { type JsonValue, parseJson, readConfigText } from "./json-value.js";
import { type Expander, localServer, type Pair, pairs, webServer } from "./mcp-server.js";
import type { Environment } from "./types.js";

export const CODEX_LIST_KEY = "mcp_servers";
/** ACP cannot carry these, and without them a server is the same and is allowed no more. */
const IGNORED_KEYS = [
  "name",
  "required",
  "startup_readiness",
  "startup_timeout_ms",
  "startup_timeout_sec",
  "supports_parallel_tool_calls",
  "tool_input_schema_max_bytes",
  "tool_timeout_sec",
];

/** What is often pasted in place of TOML, by the line where parsing stops. */
const LOOK_ALIKES: readonly [RegExp, string][] = [
  [/^```/, "take out the lines of a Markdown code fence"],
  [/[^\S \t]|\p{Cf}/u, "it has a no-break space or an invisible character"],
  [/[\u2018-\u201f]/, "text takes straight quotes"],
];

const literal: Expander = (value) => value.scalar();

/** Only the servers are kept, so consent outlasts Codex's own edits to the rest of its file. */
export async function readCodexFile(path: string, env: Environment): Promise<JsonValue> {
  const { parse, TomlError } = await import("smol-toml");
  const toml = readConfigText(path);
  let table: Record<string, unknown>;
  try {
    table = parse(toml);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const line = toml.split("\n")[error.line - 1] ?? "";
    const lookAlike = LOOK_ALIKES.find(([pattern]) => pattern.test(line))?.[1];
    // The rest of the message quotes the file, which may hold secrets.
    const problem = lookAlike ?? error.message.split("\n")[0]?.replace("Invalid TOML document: ", "");
    throw new ConfigError("invalid_config", `${path}:${error.line}: this is not TOML: ${problem}.`);
  }
  const misnamed = Object.keys(table).find((key) => key !== CODEX_LIST_KEY && /^(mcp.?servers?|servers)$/i.test(key));
  if (misnamed) {
    throw new ConfigError("invalid_config", `${path}: ${misnamed}: is not where Codex keeps its servers.`, {
      next: `Write: [${CODEX_LIST_KEY}.NAME]`,
    });
  }
  const text = JSON.stringify({ [CODEX_LIST_KEY]: table[CODEX_LIST_KEY] ?? {} });
  return parseJson({ path, text, env, isConverted: true });
}

export function codexServer(name: string, server: JsonValue, cwd: string): McpServer {
  return server.members().has("url") ? readWeb(name, server) : readLocal(name, server, cwd);
}

function readLocal(name: string, server: JsonValue, cwd: string): McpServer {
  const { command, args, env, env_vars } = server.fields(
    ["command", "args", "env", "env_vars", "enabled"],
    IGNORED_KEYS,
  );
  if (!command) throw server.error('needs a "command" or a "url".');
  const passed = (env_vars?.items() ?? []).flatMap((item): Pair[] => {
    const variable = (item.type === "object" ? (item.fields(["name", "source"]).name ?? item) : item).text();
    const value = server.source.env[variable];
    return value === undefined ? [] : [{ name: variable, value }];
  });
  return localServer(name, { command, args, variables: overlaid(passed, pairs(env, literal)) }, literal, cwd);
}

function readWeb(name: string, server: JsonValue): McpServer {
  const keys = ["url", "http_headers", "env_http_headers", "bearer_token_env_var", "enabled"] as const;
  const {
    url = server,
    http_headers,
    env_http_headers,
    bearer_token_env_var: token,
  } = server.fields(keys, IGNORED_KEYS);
  const variable: Expander = (value) => server.source.env[value.text()]?.trim() ?? "";
  if (token && !variable(token)) throw token.error("names a variable that is not set.");
  const fromVariables = pairs(env_http_headers, variable).filter(({ value }) => value !== "");
  const bearer = token ? [{ name: "Authorization", value: `Bearer ${variable(token)}` }] : [];
  const headers = overlaid(pairs(http_headers, literal), fromVariables, bearer);
  return { type: "http", ...webServer(name, url, literal, headers, server) };
}

/** Of the pairs with one name, the last wins. */
function overlaid(...lists: Pair[][]): Pair[] {
  return [...new Map(lists.flat().map((pair) => [pair.name, pair])).values()];
}
