/** Giving and withdrawing consent, with a summary of what each file allows. */
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { RULE_EFFECTS } from "@holdfast/permissions/syntax";
import { formatAgentCommand } from "./agent-command.js";
import { applyProjectFile } from "./config-file.js";
import { recordConsent, revokeConsent } from "./consent.js";
import { ConfigError } from "./error.js";
import { readJsonFile, type Source } from "./json-value.js";
import { loadConfig } from "./load.js";
import { findProjectConfig, PROJECT_FILES } from "./locations.js";
import { readMcpFile, serverEntries } from "./mcp-file.js";
import type { ConfigContext, TrustedFile } from "./types.js";

interface Grant {
  source: Source;
  allows: string[];
}

export async function trust(context: ConfigContext, given: string): Promise<TrustedFile[]> {
  const path = fileAt(context, given);
  const isProject = PROJECT_FILES.includes(basename(path));
  const grants = isProject ? await projectGrants(context, path) : [await serverGrant(context, path)];
  for (const { source } of grants) recordConsent(context.home, source);
  return grants.map(({ source, allows }) => ({ file: source.path, allows }));
}

export function revoke(context: ConfigContext, given: string): string {
  const path = fileAt(context, given);
  revokeConsent(context.home, path);
  return path;
}

function fileAt(context: ConfigContext, given: string): string {
  const path = resolve(given);
  if (!existsSync(path)) return path;
  if (!statSync(path).isDirectory()) {
    // A project's file is looked for from a directory whose links are resolved.
    return PROJECT_FILES.includes(basename(path)) ? join(realpathSync(dirname(path)), basename(path)) : path;
  }
  const found = findProjectConfig(realpathSync(path), context);
  if (!found) throw new ConfigError("usage", `There is no ${PROJECT_FILES[0]} in ${path} or above it in the project.`);
  return found;
}

async function projectGrants(context: ConfigContext, path: string): Promise<Grant[]> {
  const root = readJsonFile(path, context.env);
  const config = applyProjectFile({ ...(await loadConfig(context)), defaults: {} }, root);
  const agents = [...config.agents].filter(([, { file }]) => file === path);
  const { permissions, notify, ...defaults } = config.defaults;
  const allows = [
    ...Object.entries(defaults).map(([key, value]) => `default ${key}: ${value}`),
    ...(notify ? [`notify command: ${notify.command}`] : []),
    ...RULE_EFFECTS.flatMap((effect) => permissions?.[effect]?.map((rule) => `rule: ${effect} ${rule}`) ?? []),
    ...agents.map(([name, agent]) => {
      const more = [
        ...agent.env.keys(),
        ...Object.entries(agent.settings).map((setting) => setting.join(" ")),
        ...(agent.authMethod ? [`auth method ${agent.authMethod}`] : []),
        ...(agent.additionalDirectories ?? []).map((directory) => `directory ${directory}`),
        ...(agent.systemPrompt ? ["a system prompt"] : []),
      ];
      return `agent ${name}: ${formatAgentCommand(agent)}${more.length > 0 ? ` (sets ${more.join(", ")})` : ""}`;
    }),
    ...(config.worktree?.copy ?? []).map((entry) => `worktree copy: ${entry}`),
    ...(config.worktree?.setup ? [`worktree setup: ${config.worktree.setup}`] : []),
  ];
  const { mcpConfig } = config.defaults;
  return [{ source: root.source, allows }, ...(mcpConfig ? [await serverGrant(context, mcpConfig)] : [])];
}

async function serverGrant({ env }: ConfigContext, path: string): Promise<Grant> {
  const root = await readMcpFile(path, env);
  const allows = [...serverEntries(root)].map(([name, server]) => {
    const command = server.members().get("command");
    const program = (command?.type === "object" ? command.members().get("path") : command)?.text();
    return `MCP server ${name}${program ? `: ${program}` : ""}`;
  });
  return { source: root.source, allows };
}
