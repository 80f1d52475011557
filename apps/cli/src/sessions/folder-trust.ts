/** An agent that leaves out MCP servers in a folder that it does not trust says nothing of it, so its own files are read. */
import { readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import type { OpenOptions } from "@holdfast/agent-connection";
import { type Agent, identifyAgent } from "@holdfast/agents";
import { parse } from "jsonc-parser";
import { fieldsOf } from "../json.js";

type Environment = Readonly<Record<string, string | undefined>>;

/** What to tell the user, if the agent that these options start will leave their MCP servers out. */
export function untrustedFolderWarning(
  env: Environment,
  { agent, cwd, mcpServers = [], env: own }: Pick<OpenOptions, "agent" | "cwd" | "mcpServers" | "env">,
): string | undefined {
  const trust = identifyAgent(agent?.command)?.folderTrust;
  if (!trust || !cwd || mcpServers.length === 0 || isTrusted(trust, { ...env, ...own }, cwd)) return undefined;
  const names = mcpServers.map(({ name }) => name).join(", ");
  return `The agent does not trust ${cwd}, so it leaves out these MCP servers: ${names}\n${trust.advice} That holds from the agent's next start.`;
}

function isTrusted(trust: NonNullable<Agent["folderTrust"]>, env: Environment, cwd: string): boolean {
  const override = env[trust.overrideVariable];
  if (override === "true" || override === "false") return override === "true";
  const directory = join(env[trust.homeVariable] || env.HOME || homedir(), trust.directory);
  const { security } = readObject(join(directory, "settings.json"));
  if (fieldsOf(fieldsOf(security).folderTrust).enabled === false) return true;
  const rules = Object.entries(readObject(env[trust.rulesVariable] || join(directory, "trustedFolders.json")));
  // The rule with the longest path wins.
  const [nearest] = rules
    .filter(([path, level]) => contains(level === "TRUST_PARENT" ? dirname(path) : path, cwd))
    .sort(([a], [b]) => b.length - a.length);
  return nearest?.[1] === "TRUST_FOLDER" || nearest?.[1] === "TRUST_PARENT";
}

function contains(parent: string, path: string): boolean {
  try {
    return relative(realpathSync(parent), path).split("/")[0] !== "..";
  } catch {
    return false;
  }
}

/** A file that is missing or unreadable trusts nothing. */
function readObject(path: string): Record<string, unknown> {
  try {
    return fieldsOf(parse(readFileSync(path, "utf8")));
  } catch {
    return {};
  }
}
