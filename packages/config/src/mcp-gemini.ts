/** How Gemini's `settings.json` switches servers off. */
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type JsonValue, readJsonFile } from "./json-value.js";
import { userHome } from "./locations.js";

/** Qwen's settings are a fork of Gemini's. */
const DIRECTORIES: readonly string[] = [".gemini", ".qwen"];
/** Sections that tell such a file from others wherever it is. */
const SECTIONS: readonly string[] = ["mcp", "general", "security"];

export function isGeminiFile(root: JsonValue): boolean {
  const members = root.members();
  const hasSection = SECTIONS.some((key) => members.get(key)?.type === "object");
  return members.has("mcpServers") && (hasSection || DIRECTORIES.includes(basename(dirname(root.source.path))));
}

/** Says whether Gemini would start the server of a name. */
export function geminiFilter(root: JsonValue): (name: string) => boolean {
  const mcp = root.members().get("mcp")?.members();
  const serverCommand = mcp?.get("serverCommand");
  if (serverCommand) throw serverCommand.error("is not taken.", 'Give that server a name under "mcpServers".');
  const [allowed, excluded] = ["allowed", "excluded"].map(
    (key) =>
      new Set(
        mcp
          ?.get(key)
          ?.items()
          .map((item) => item.text()),
      ),
  );
  const switches = readSwitches(root);
  return (name) =>
    (!allowed?.size || allowed.has(name)) &&
    !excluded?.has(name) &&
    switches?.get(name.toLowerCase().trim())?.members().get("enabled")?.flag() !== false;
}

/** What `gemini mcp disable` has recorded. */
function readSwitches({ source: { path, env } }: JsonValue): Map<string, JsonValue> | undefined {
  const file = join(env.GEMINI_CLI_HOME || userHome(env), ".gemini", "mcp-server-enablement.json");
  return basename(dirname(path)) === ".gemini" && existsSync(file) ? readJsonFile(file, env).members() : undefined;
}
