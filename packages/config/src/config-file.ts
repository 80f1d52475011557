/** The keys of a config file, the user's or a project's. */
import { dirname } from "node:path";
import { SHELL_AGENT } from "@holdfast/agents";
import { joinRules, RULE_EFFECTS } from "@holdfast/permissions/syntax";
import { splitWords } from "./agent-command.js";
import { isAgentName } from "./definitions.js";
import type { JsonValue } from "./json-value.js";
import type { AgentDefinition, Config, Defaults } from "./types.js";
import { VALUE_PARSERS } from "./values.js";
import { checkVariableName, expandSecret } from "./variables.js";
import { readWorktree } from "./worktree-keys.js";

const MAX_NOTIFY_LENGTH = 32_768;

type SharedFields = Partial<Record<"defaults" | "agents", JsonValue>>;

/** `base` with the user's file laid over it. With `isRemote`, the paths of programs are another machine's, and stay as written. */
export function applyUserFile(base: Config, root: JsonValue, isRemote: boolean): Config {
  const worktree = root.members().get("worktree");
  if (worktree) throw worktree.error("belongs to one project. Move it to that project's .holdfast.jsonc.");
  return applyFields(base, root.fields(["defaults", "agents"], ["$schema"]), isRemote);
}

export function applyProjectFile(base: Config, root: JsonValue): Config {
  const { worktree, ...fields } = root.fields(["defaults", "agents", "worktree"], ["$schema"]);
  return { ...applyFields(base, fields, false), ...(worktree && { worktree: readWorktree(worktree) }) };
}

function applyFields(base: Config, fields: SharedFields, isRemote: boolean): Config {
  const agents = new Map(base.agents);
  for (const [name, value] of fields.agents?.members() ?? []) {
    if (name === SHELL_AGENT) throw value.error("is Holdfast's own agent. Choose another name.");
    if (!isAgentName(name)) throw value.error("is no agent's name, which has up to 64 letters, digits, . _ and -.");
    agents.set(name, readAgent(value, agents.get(name), isRemote));
  }
  const own = fields.defaults && readDefaults(fields.defaults, agents);
  const permissions = joinRules(base.defaults.permissions, own?.permissions);
  return { ...base, agents, defaults: { ...base.defaults, ...own, ...(permissions && { permissions }) } };
}

function readDefaults(value: JsonValue, agents: Config["agents"]): Defaults {
  for (const [key, member] of value.members()) {
    if (key === "model" || key === "mode") throw member.error(`belongs to one agent. Move it to agents.NAME.${key}.`);
  }
  const keys = ["agent", "approve", "mcpConfig", "notify", "parkAfter", "permissions", "startTimeout"] as const;
  const { agent, approve, mcpConfig, notify, parkAfter, permissions, startTimeout } = value.fields(keys);
  const names = [SHELL_AGENT, ...agents.keys()];
  if (agent && !names.includes(agent.text())) {
    throw agent.error(
      `names no agent: "${agent.text()}"`,
      `Define it under "agents", or choose one of: ${names.join(", ")}`,
    );
  }
  return {
    ...(agent && { agent: agent.text() }),
    ...(approve && { approve: approve.parse(VALUE_PARSERS.policy) }),
    ...(permissions && { permissions: readRules(permissions) }),
    ...(mcpConfig && { mcpConfig: mcpConfig.path() }),
    ...(notify && { notify: readNotify(notify) }),
    ...(parkAfter && { parkAfterMs: parkAfter.parse(VALUE_PARSERS.parkAfterMs) }),
    ...(startTimeout && { startTimeoutMs: startTimeout.parse(VALUE_PARSERS.timeoutMs) }),
  };
}

function readNotify(value: JsonValue): Defaults["notify"] {
  const command = value.text();
  if (command.length > MAX_NOTIFY_LENGTH) {
    throw value.error(`takes up to ${MAX_NOTIFY_LENGTH} characters.`, "Put it in a script, and name that.");
  }
  return { command, cwd: dirname(value.source.path) };
}

function readRules(value: JsonValue): Defaults["permissions"] {
  const lists = Object.entries(value.fields(RULE_EFFECTS));
  return Object.fromEntries(
    lists.map(([effect, list]) => [effect, list.items().map((item) => item.parse(VALUE_PARSERS.rule))]),
  );
}

function readAgent(value: JsonValue, known: AgentDefinition | undefined, isRemote: boolean): AgentDefinition {
  const { command, args, env, model, mode, settings, ...startFields } = value.fields([
    "command",
    "args",
    "env",
    "model",
    "mode",
    "settings",
    "authMethod",
    "addDirs",
    "systemPrompt",
  ]);
  // Variables that were meant for one program never pass to another of the same name.
  const base = command ? { ...readProgram(command, !args, isRemote), env: [], unset: known?.unset ?? [] } : known;
  if (!base) throw value.error('needs a "command".');
  const variables = new Map(base.env);
  const unset = new Set(base.unset);
  for (const [name, variable] of env?.members() ?? []) {
    checkVariableName(name, variable);
    if (variable.type === "null") {
      variables.delete(name);
      unset.add(name);
    } else {
      variable.scalar();
      variables.set(name, () => expandSecret(variable));
      unset.delete(name);
    }
  }
  const wanted = [...(settings?.members() ?? []), ...Object.entries({ model, mode })].flatMap(([key, setting]) =>
    setting ? [[key, setting.parse(VALUE_PARSERS.id)]] : [],
  );
  return {
    command: base.command,
    args: args?.items().map((item) => item.scalar()) ?? base.args,
    env: variables,
    unset: [...unset],
    settings: { ...(!command && known?.settings), ...Object.fromEntries(wanted) },
    ...readStartFields(startFields, command ? undefined : known, isRemote),
    file: value.source.path,
  };
}

function readStartFields(
  { authMethod, addDirs, systemPrompt }: Partial<Record<"authMethod" | "addDirs" | "systemPrompt", JsonValue>>,
  base: AgentDefinition | undefined,
  isRemote: boolean,
): Pick<AgentDefinition, "authMethod" | "additionalDirectories" | "systemPrompt"> {
  const directories = addDirs?.items().map((item) => (isRemote ? item.text() : item.path()));
  return {
    authMethod: authMethod?.parse(VALUE_PARSERS.id) ?? base?.authMethod,
    additionalDirectories: directories ?? base?.additionalDirectories,
    systemPrompt: systemPrompt?.parse(VALUE_PARSERS.systemPrompt) ?? base?.systemPrompt,
  };
}

function readProgram(value: JsonValue, includesArgs: boolean, isRemote: boolean): { command: string; args: string[] } {
  const text = value.text();
  const [program, ...args] = includesArgs ? value.parse(splitWords) : [text];
  if (!program) throw value.error("names no program.");
  return { command: program.includes("/") && !isRemote ? value.path(program) : program, args };
}
