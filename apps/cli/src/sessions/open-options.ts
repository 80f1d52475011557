/** From the command line and the config to the SDK's options. Defaults are for new sessions alone. */
import { type HoldfastClient, HoldfastError, type OpenOptions, type SessionStatus } from "@holdfast/agent-connection";
import {
  joinRules,
  launchForExisting,
  loadConfig,
  missingRestrictions,
  parseAgentCommand,
  worktreeOptions,
} from "@holdfast/config";
import {
  parseDurationMs,
  parseId,
  parseParkAfterMs,
  parsePolicy,
  parseRules,
  parseSystemPrompt,
} from "../command-line/values.js";
import type { Context } from "../context.js";
import { PERMISSION_RULES, usageError } from "../failure.js";
import { connectForPrompt } from "../lifecycle/contract.js";
import { addedDirectory, CONFIG_RESOLVED, rejectAgentOptions } from "./launch.js";

export interface Opening {
  /** The session, which may exist. The default is the command's subject, and with none the session is new. */
  name?: string;
  /** The session that a new one goes on from. It stands in for the defaults. */
  source?: SessionStatus;
  /** What travels with a prompt is left out: `--approve`, the rules, and the model and mode unless the session is new. */
  isForTurn?: boolean;
  /** From a caller that has checked the contract already, which can cost a process. */
  client?: HoldfastClient;
}

/** What the command line says by itself. It throws for any bad value, and needs no daemon. */
export function givenSettings(context: Context): OpenOptions {
  const { options } = context;
  const { agent, host, model, mode } = options;
  if (agent !== undefined) parseAgentCommand(agent);
  if (host !== undefined && options["mcp-config"] !== undefined) {
    throw usageError(
      `--mcp-config holds this machine's programs and secrets, and none of them go to ${host}.`,
      `Put the servers in the agent's own config on ${host}.`,
    );
  }
  if (options.base !== undefined && !options.worktree) throw usageError("--base needs --worktree.");
  if (options.base === "") throw usageError("--base takes a branch, a tag or a commit, and is empty.");
  const settings = defined({ model: parseId("model", model), mode: parseId("mode", mode) });
  return defined({
    cwd: options.cwd === undefined ? undefined : context.sessionDirectory,
    approve: parsePolicy(options.approve),
    permissions: parseRules(options),
    startTimeoutMs: parseDurationMs("start-timeout", options["start-timeout"]),
    parkAfterMs: parseParkAfterMs(options["park-after"]),
    additionalDirectories: options["add-dir"]?.map((path) => addedDirectory(context, path)),
    systemPrompt: parseSystemPrompt(options["system-prompt"]),
    worktree: options.worktree && defined({ base: options.base }),
    snapshots: options["no-snapshots"] && false,
    resume: parseId("resume", options.resume),
    settings: (model ?? mode) ? (settings as Record<string, string>) : undefined,
  });
}

/** All that the options and the config say for a session, new or not. `cwd` is its directory, if a caller knows better. */
export async function openSettings(context: Context, cwd?: string, opening: Opening = {}): Promise<OpenOptions> {
  const { name = context.subject, source, isForTurn, client } = opening;
  const given = givenSettings(context);
  if (cwd !== undefined) given.cwd = context.directory(cwd);
  if (isForTurn) delete given.approve;
  if (isForTurn && given.permissions) {
    delete given.permissions;
    // A daemon that would refuse the prompt must not be left with a session for it.
    given.require = [PERMISSION_RULES];
  }
  const existing =
    name === undefined ? undefined : await findSession(client ?? (await connectForPrompt(context, name)), name);
  if (existing && isForTurn) delete given.settings;
  if (existing && source) rejectAccidentalShell(context, existing, source);
  const settings = existing
    ? await forExisting(context, given, existing, source)
    : await (await import("./new-session.js")).forNewSession(context, given, source);
  if (settings.mcpServers?.length && !existing?.agentPid) {
    const { untrustedFolderWarning } = await import("./folder-trust.js");
    const warning = untrustedFolderWarning(context.config.env, { agent: existing?.agent, ...settings });
    if (warning) context.output.note(warning);
  }
  return settings;
}

/** A successor's default name may be a shell's by chance, and that would run what was written for an agent. */
function rejectAccidentalShell({ options }: Context, successor: SessionStatus, source: SessionStatus): void {
  const isShell = ({ agent, external }: SessionStatus): boolean => !agent && !external;
  if ((options.session ?? options.agent) !== undefined || !isShell(successor) || isShell(source)) return;
  throw usageError(
    `The session ${successor.name} is a shell, which would run the prompt as a command.`,
    "Name a new session with -s, or say that you mean the shell with --agent shell.",
  );
}

async function findSession(client: HoldfastClient, name: string): Promise<SessionStatus | undefined> {
  try {
    return await client.sessionStatus(name, { quick: true });
  } catch (error) {
    if (error instanceof HoldfastError && /^(unknown_session|capability_unavailable)$/.test(error.code))
      return undefined;
    throw error;
  }
}

async function forExisting(
  context: Context,
  given: OpenOptions,
  status: SessionStatus,
  source?: SessionStatus,
): Promise<OpenOptions> {
  const { agent: text, "mcp-config": mcpFile } = context.options;
  const { cwd } = status;
  if (given.cwd !== undefined && given.cwd !== cwd && given.cwd !== status.worktree?.originCwd) {
    throw usageError(
      `The session ${status.name ?? status.activeSessionId} works in ${cwd}.`,
      "Leave --cwd out, or name another session.",
    );
  }
  if (status.agent === null && (text === undefined || !parseAgentCommand(text))) rejectAgentOptions(context);
  const launch = await launchForExisting(context.config, status, { agent: text, mcpFile });
  const permissions = joinRules(
    given.permissions,
    { ...source?.rules, allow: [] },
    await missingRestrictions(context.config, status, { beforeWork: true }),
  );
  if (status.policyNotice && context.options.approve === undefined) context.output.note(status.policyNotice.detail);
  // Opening it with a worktree again finishes its set-up, by the config as it is now.
  const isUnfinished = given.worktree && status.worktree && status.worktree.state !== "ready";
  const project = isUnfinished ? await loadConfig(context.config, status.worktree?.originCwd) : undefined;
  const worktree = worktreeOptions(project?.worktree, given.worktree);
  return { ...given, worktree, permissions, cwd, ...launch, ...CONFIG_RESOLVED };
}

function defined<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;
}
