import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { formatAgent } from "../command-line/agent-command.js";
import { type OptionSpecs, type OptionValues, sharedOptions } from "../command-line/options.js";
import { applyConfigFile } from "../config/config-file.js";
import { recordConsent, revokeConsent } from "../config/consent.js";
import { type JsonValue, readJsonFile } from "../config/json-value.js";
import { loadUserConfig } from "../config/load.js";
import { findProjectConfig, PROJECT_FILES } from "../config/locations.js";
import { serverEntries } from "../config/mcp-file.js";
import type { Context } from "../context.js";
import { usageError } from "../failure.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  ...sharedOptions("cwd"),
  revoke: { type: "boolean", help: "Take the consent back" },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const command = defineCommand({
  name: "trust",
  args: ["[FILE]"],
  options: OPTIONS,
  summary: "Consent to the project's config, or to a file of MCP servers, as it is now",
  examples: [],
  localOnly: true,
  run,
});

/** A file, and in words what it may do. */
interface Grant {
  root: JsonValue;
  allows: string[];
}

async function run(context: Context<Own>): Promise<void> {
  const { home, options, output } = context;
  const path = chosenFile(context);
  if (options.revoke) {
    revokeConsent(home, path);
    return output.result({ file: path, trusted: false }, `Not trusted: ${path}`);
  }
  const grants = PROJECT_FILES.includes(basename(path)) ? await projectGrants(context, path) : [serverGrant(path)];
  for (const { root, allows } of grants) {
    recordConsent(home, root.source);
    const text = [`Trusted until it changes: ${root.source.path}`, ...allows].join("\n  ");
    output.result({ file: root.source.path, trusted: true, allows }, text);
  }
}

function chosenFile(context: Context): string {
  const path = resolve(context.args[0] ?? context.sessionDirectory);
  if (!existsSync(path)) return path;
  if (!statSync(path).isDirectory()) {
    // A project's file is looked for from a directory whose links are resolved.
    return PROJECT_FILES.includes(basename(path)) ? join(realpathSync(dirname(path)), basename(path)) : path;
  }
  const found = findProjectConfig(realpathSync(path));
  if (!found) throw usageError(`There is no ${PROJECT_FILES[0]} in ${path} or above it in the project.`);
  return found;
}

async function projectGrants(context: Context, path: string): Promise<Grant[]> {
  const root = readJsonFile(path);
  const config = applyConfigFile({ ...(await loadUserConfig(context)), defaults: {} }, root);
  const agents = [...config.agents].filter(([, { file }]) => file === path);
  const allows = [
    ...Object.entries(config.defaults).map(([key, value]) => `default ${key}: ${value}`),
    ...agents.map(([name, agent]) => {
      const more = [...agent.env.keys(), ...Object.entries(agent.settings).map((setting) => setting.join(" "))];
      return `agent ${name}: ${formatAgent(agent)}${more.length > 0 ? ` (sets ${more.join(", ")})` : ""}`;
    }),
  ];
  const { mcpConfig } = config.defaults;
  return [{ root, allows }, ...(mcpConfig ? [serverGrant(mcpConfig)] : [])];
}

function serverGrant(path: string): Grant {
  const root = readJsonFile(path);
  const allows = [...serverEntries(root)].map(([name, server]) => {
    const program = server.members().get("command")?.text();
    return `MCP server ${name}${program ? `: ${program}` : ""}`;
  });
  return { root, allows };
}
