import { join } from "node:path";
import type { AgentCommand, SessionStatus } from "@holdfast/agent-connection";
import { AGENTS } from "@holdfast/agents";
import { formatAgentCommand, nodeVersionWarning } from "@holdfast/config";
import type { QuestionItem, TranscriptItem } from "@holdfast/transcript";
import type { Context } from "./context.js";
import { CliError, type FailureContext } from "./failure.js";
import { findLatest } from "./find-latest.js";
import { stderrBesideFailure } from "./output/outcome-text.js";
import { describeSettings } from "./output/settings-text.js";
import { oneLine, sessionArgument, shellQuote } from "./output/text.js";

/** The failures whose cause is in the session's status. */
const SESSION_CODES =
  /^(agent_|session_(lost|blocked)$|directory_not_found$|authentication_required$|cannot_restore$|option_rejected$|environment_required$|permission_denied$)/;
/** The failures that a mistyped `--agent` gives. */
const AGENT_CHOICE_CODES = /^agent_(not_found|start_failed|mismatch)$/;
const HOME_CODES = /^(daemon_start_|store_|home_unusable$|internal_error$|worktree_failed$)/;
const SOCKET_CODES = /^(daemon_not_running|connect_|hello_timeout|incompatible_daemon|invalid_daemon_frame)/;

/** Adds the names, paths and commands that the SDK's errors leave out. */
export async function explain(failure: CliError, context: Context): Promise<CliError> {
  const { code } = failure;
  const { subject, client, remote } = context;
  const linkFailure = remote?.explain(failure);
  if (linkFailure) return linkFailure;
  const { home } = context;
  const { HOLDFAST_BIN, HOLDFAST_SOCKET } = process.env;
  if (HOME_CODES.test(code)) {
    const next = "The log's last line names the cause. If the store is damaged, restore the home from a backup.";
    const detail = `Home: ${home}\nLog: ${join(home, "daemon.log")}`;
    return failure.with({ detail, ...(code === "store_unavailable" && { next }) });
  }
  if (SOCKET_CODES.test(code)) {
    return failure.with({ detail: HOLDFAST_SOCKET ? `HOLDFAST_SOCKET: ${HOLDFAST_SOCKET}` : `Home: ${home}` });
  }
  if (code === "daemon_program_not_found") {
    return failure.with({ detail: `Program: ${HOLDFAST_BIN || join(home, "releases/current/bin/holdfast")}` });
  }
  if (code === "unknown_base") return failure.with({ detail: `Base: ${context.options.base ?? "HEAD"}` });
  if (subject === undefined) return failure;
  if (/^(no_worktree|worktree_(setup_failed|not_ready|unmerged|in_use|busy))$/.test(code))
    return failure.with(await (await import("./explain-worktree.js")).worktreeAdvice(code, client, subject));
  const { cwd, mode, model } = context.options;
  if (code === "directory_not_found" && cwd !== undefined && !remote) return failure;
  if (code === "session_busy" && (mode ?? model) !== undefined) {
    return failure.with({
      detail: "Another model or mode would also hold for the prompts that are queued.",
      next: `Wait for them with: holdfast wait ${sessionArgument(subject)}`,
    });
  }
  const status = SESSION_CODES.test(code) ? await client?.sessionStatus(subject).catch(() => undefined) : undefined;
  if (code === "permission_denied")
    return failure.with((await ruleAdvice(context, status)) ?? denialAdvice(context, status));
  const cause = status && causeIn(status, code, remote ? `Host: ${remote.host}` : `HOLDFAST_HOME: ${home}`);
  if (cause && code === "option_rejected" && (mode ?? model) !== undefined) {
    const given = Object.entries({ model, mode }).flatMap(([key, value]) =>
      value ? `--${key} ${shellQuote(value)}` : [],
    );
    cause.detail = `Given: ${given.join(" ")}\n${cause.detail}`;
  }
  const explained = withStderr(failure, status).with({
    ...nextStep(code, subject, status?.canRestore !== false && code !== "cannot_restore"),
    ...(status?.state === "new" && AGENT_CHOICE_CODES.test(code) && { next: otherAgentHint(subject, status) }),
    ...(status && code === "agent_not_found" && installHint(status)),
    ...(remote && code === "environment_required" && { next: `Run this on ${remote.host}, which has its config.` }),
    ...(status && hasRecovered(status, code) && { next: "The session needs no restart now. It takes prompts again." }),
    ...cause,
  });
  const needsLogin = code === "authentication_required" || (code === "session_blocked" && status?.failure?.authMethods);
  if (needsLogin && status?.agent) {
    const login = `Log in${remote ? ` on ${remote.host}` : ""} with: ${loginCommand(status.agent)}`;
    explained.context.next = [login, explained.context.next].filter(Boolean).join("\n");
  }
  return explained;
}

export function loginCommand(agent: AgentCommand): string {
  return `holdfast login ${shellQuote(agent.name ?? formatAgentCommand(agent))}`;
}

/** No policy overrides a rule, so the advice for a policy's denial would mislead. */
async function ruleAdvice(
  { client, options }: Context,
  status: SessionStatus | undefined,
): Promise<FailureContext | undefined> {
  if (!client || !status) return undefined;
  const isDenial = (item: TranscriptItem): item is QuestionItem =>
    item.type === "question" && item.answer?.decision === "denied";
  const rule = (await findLatest(client, status, isDenial).catch(() => undefined))?.answer?.rule?.text;
  if (rule === undefined) return undefined;
  const detail = `Denied by the rule: deny ${oneLine(rule)}`;
  if (options.deny?.includes(rule) || !status.rules?.deny?.includes(rule))
    return { detail, next: "To allow it, prompt again without that --deny." };
  if (status.clientOwned) return { detail, next: "To allow it, take the rule out of the config." };
  const remove = `holdfast rules ${sessionArgument(status.name ?? status.activeSessionId)} --remove ${shellQuote(rule)}`;
  return { detail, next: `To allow it, take the rule out of any config that has it, and run: ${remove}` };
}

/** Only a policy's denial needs advice, and `wait` cannot tell which policy the prompt had. */
function denialAdvice({ command, options }: Context, status: SessionStatus | undefined): FailureContext {
  const policy = options.approve ?? status?.approve;
  if (command === "wait" || (policy !== "none" && policy !== "reads")) return {};
  return { next: "To allow its tools, prompt again with --approve all, or --approve ask." };
}

function hasRecovered({ state }: SessionStatus, code: string): boolean {
  return /^session_(lost|blocked)$/.test(code) && ["new", "starting", "idle", "busy", "parked"].includes(state);
}

/** A start that timed out or was refused has failed before its agent's stderr was known. */
function withStderr(failure: CliError, status: SessionStatus | undefined): CliError {
  const { detail } = failure.context;
  if (!status?.failure || detail !== status.failure.detail) return failure;
  const fuller = new CliError(failure.code, failure.message, { ...failure.context, detail: failureCause(status) });
  fuller.isPromptFailure = failure.isPromptFailure;
  return fuller;
}

function failureCause(status: SessionStatus): string {
  return [status.failure?.detail, stderrBesideFailure(status)].filter(Boolean).join("\n");
}

function installHint({ agent }: SessionStatus): FailureContext {
  const install = AGENTS.find(({ command }) => command === agent?.command)?.install;
  if (!agent || !install) return {};
  return { next: [`Install it with: ${install}`, nodeVersionWarning(agent.command)].filter(Boolean).join("\n") };
}

function otherAgentHint(subject: string, { clientOwned }: SessionStatus): string {
  const remove = `To give it another agent, first remove it: holdfast rm ${sessionArgument(subject)}\n`;
  return `${clientOwned ? "" : remove}List the agents with: holdfast agents`;
}

function causeIn(status: SessionStatus, code: string, place: string): FailureContext {
  const { failure, agent, cwd, mcp } = status;
  if (code === "option_rejected") return { detail: describeSettings(status) };
  if (code === "environment_required") {
    const servers = mcp && `Its MCP servers, from ${mcp.source ?? "an editor or app"}: ${mcp.servers.join(", ")}`;
    const detail = [agent?.needs && `Its variables: ${agent.needs.join(", ")}`, servers].filter(Boolean).join("\n");
    const next = mcp && !mcp.source ? "Go on where it was opened, or give the servers with --mcp-config." : undefined;
    return { detail: detail || undefined, ...(next && { next }) };
  }
  if (code === "agent_mismatch") return { detail: `Its agent: ${formatAgentCommand(agent)}` };
  if (code === "directory_not_found") return { detail: `Directory: ${cwd}` };
  if (!failure) return {};
  const lines = [failureCause(status)];
  if (code.startsWith("session_")) lines.push(place);
  return { detail: lines.filter(Boolean).join("\n") };
}

function nextStep(code: string, subject: string, canRestore: boolean): FailureContext {
  const name = sessionArgument(subject);
  switch (code) {
    case "unknown_session":
      return { detail: `Session: ${subject}`, next: "List the sessions with: holdfast ls" };
    case "session_closed":
      return { next: `Read it with: holdfast log ${name}\nFree its name with: holdfast rm ${name}` };
    case "session_not_closed":
      return { next: `Close it with: holdfast close ${name}` };
    case "session_lost":
    case "session_blocked":
    case "cannot_restore":
      return { next: recoveryHints(subject, canRestore) };
    case "option_rejected":
      return { next: `Set another, or with a VALUE of "" none: holdfast set ${name} KEY VALUE` };
    case "mcp_mismatch":
    case "startup_mismatch":
      return { next: `Park it with: holdfast park ${name}` };
    case "session_external":
      return { next: handoverHint(subject) };
    default:
      return {};
  }
}

/** The choices for a session that is lost or blocked. */
export function recoveryHints(session: string, canRestore: boolean): string {
  const name = sessionArgument(session);
  return [
    ...(canRestore ? [`Restore it with: holdfast restart ${name}`] : []),
    `Begin anew, with an agent that remembers nothing: holdfast restart --fresh ${name}`,
    handoverHint(session),
  ].join("\n");
}

function handoverHint(session: string): string {
  return `Go on in another session, with a brief of this one: holdfast prompt --from=${shellQuote(session)}`;
}
