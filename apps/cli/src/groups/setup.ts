/** The commands and options for agents and their settings. */
import type { CommandSpec } from "../command-table.js";
import type { OptionName, OptionSpec } from "../options.js";

export const SETUP_OPTIONS = {
  cwd: { type: "string", value: "DIR", help: "The session's directory (default: the current one)" },
  model: { type: "string", value: "MODEL", help: "The agent's model, from now on" },
  mode: { type: "string", value: "MODE", help: "The agent's mode, such as plan, from now on" },
  "mcp-config": { type: "string", value: "FILE", help: "Give the agent the MCP servers in this JSON file" },
  "park-after": { type: "string", value: "TIME", help: "Park when idle for this long: 90s, 2h, never (default: 30m)" },
  "no-project": { type: "boolean", help: "Leave out the project's .holdfast.jsonc" },
  file: { type: "string", multiple: true, value: "FILE", help: "Attach this text file, image or PDF. May be repeated" },
  "prompt-file": { type: "string", value: "FILE", help: "Read the prompt from this file" },
  resume: { type: "string", value: "ID", help: "Adopt this session of the agent's own CLI" },
  revoke: { type: "boolean", help: "Take the consent back" },
} as const satisfies Record<string, OptionSpec>;

/** The options of every command that opens a session. */
export const OPEN_OPTIONS: readonly OptionName[] = [
  "agent",
  "cwd",
  "model",
  "mode",
  "approve",
  "mcp-config",
  "park-after",
  "start-timeout",
  "no-project",
];

export const SETUP_COMMANDS: readonly CommandSpec[] = [
  {
    name: "agents",
    args: [],
    options: ["cwd", "no-project"],
    summary: "List the agents that --agent can name, and how to install them",
    load: () => import("../commands/agents.js"),
  },
  {
    name: "set",
    args: ["[NAME]", "[KEY]", "[VALUE]"],
    options: ["session"],
    summary: "Set a session's model, mode or other option. Without KEY, list them",
    load: () => import("../commands/set.js"),
  },
  {
    name: "trust",
    args: ["[FILE]"],
    options: ["cwd", "revoke"],
    summary: "Consent to the project's config, or to a file of MCP servers, as it is now",
    load: () => import("../commands/trust.js"),
  },
];
