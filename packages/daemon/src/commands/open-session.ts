import { isDeepStrictEqual } from "node:util";
import type { AgentCommand, AgentStartupParams, McpSummary, OpenSessionParams } from "@holdfast/protocol";
import type { SessionOutline, WorktreeRecord } from "@holdfast/store";
import { treeRootOf } from "@holdfast/workspace";
import { profileOf } from "../decisions/known-agent.js";
import { mergeStartup, unofferedOptions } from "../decisions/startup.js";
import { Refusal } from "../refusal.js";
import { canEnter, type Registry } from "../sessions/registry.js";
import type { Session } from "../sessions/session.js";
import { checkedRules } from "./checked-rules.js";
import type { Call } from "./handler.js";

/** Finds or records a session, and gives it the command's settings. */
export function open(
  { host: { home, registry }, clientId, command }: Call<"open_session"> | Call<"open_worktree_session">,
  worktree?: WorktreeRecord,
): {
  id: string;
  created: boolean;
} {
  const { name = null, approve, startTimeoutMs, parkAfterMs, resume, notify } = command;
  const cwd = worktree?.plan.cwd ?? command.cwd;
  const agent = command.agent && knownFields(command.agent);
  const mcp = command.mcp && knownMcpFields(command.mcp);
  const owner = command.lifecycle === "client_owned" ? clientId : null;
  const existing = name === null ? undefined : registry.named(name);
  if (existing) refuseMismatch(existing, command, owner);
  else if (resume !== undefined) refuseSecondWriter(registry, resume);
  if (command.additionalDirectories?.every(canEnter) === false) throw new Refusal("directory_not_found");
  const startup = mergeStartup(existing?.model.record.startup, command);
  const changesStartup = !isDeepStrictEqual(startup, existing?.model.record.startup);
  // Claude takes another system prompt at a restore, and goes on with the first.
  const hasBegun = existing ? existing.model.record.conversation.prompted : resume !== undefined;
  if (hasBegun && startup?.systemPrompt !== existing?.model.record.startup?.systemPrompt)
    throw new Refusal("system_prompt_fixed");
  if (existing && changesStartup) refuseRunningAgent(existing, startup);

  const permissions = checkedRules(command.permissions);
  // This can be refused, so it comes before any other change.
  if (permissions) existing?.apply({ type: "change_rules", add: permissions });
  const session =
    existing ??
    registry.add({ name, cwd, agent: agent ?? null, approve: "ask", startTimeoutMs: null, owner, worktree }, resume);
  // A bare command says nothing of the variables that its definition gave it.
  const definition = agent && (agent.name ?? agent.unset ?? agent.needs ?? agent.authMethod) ? agent : undefined;
  const given = Object.entries({
    approve,
    isApproveChosen: approve && true,
    startTimeoutMs,
    parkAfterMs,
    mcp,
    snapshots: command.snapshots,
    notify: notify && { command: notify.command, cwd: notify.cwd, homeId: home.id },
    agent: definition,
  }).filter(([, value]) => value !== undefined);
  if (given.length > 0 || command.settings)
    session.apply({ type: "configure", settings: Object.fromEntries(given), options: command.settings });
  if (changesStartup) session.apply({ type: "configure", settings: { startup } });
  if (permissions && !existing) session.apply({ type: "change_rules", add: permissions });
  return { id: session.id, created: !existing };
}

/** The name or id of another session with a turn in the same git work tree. */
export function busyPeerOf(session: Session): string | undefined {
  const root = treeRootOf(session.model.record.cwd);
  const peer = root && session.services.trees.workingIn(root).find((other) => other !== session);
  return peer ? (peer.model.record.name ?? peer.id) : undefined;
}

function knownFields({ command, args, name, unset, needs, authMethod }: AgentCommand): AgentCommand {
  return {
    command,
    args,
    ...(name && { name }),
    ...(unset && { unset }),
    ...(needs && { needs }),
    ...(authMethod && { authMethod }),
  };
}

function knownMcpFields({ servers, source, transports, stdio }: McpSummary): McpSummary {
  return { servers, source, ...(transports && { transports }), ...(stdio && { stdio }) };
}

function refuseMismatch(
  { model: { record, binding } }: Session,
  { agent, mcp, resume }: OpenSessionParams,
  owner: string | null,
): void {
  const { state } = record.phase;
  const programOf = (each: AgentCommand | null): unknown => each && [each.command, each.args];
  if (state === "closed") throw new Refusal("session_closed");
  if (record.owner !== owner || (resume !== undefined && resume !== binding?.agentSessionId))
    throw new Refusal("session_name_taken");
  if (agent !== undefined && !isDeepStrictEqual(programOf(agent), programOf(record.agent)))
    throw new Refusal("agent_mismatch");
  const hasAgent = state === "live" || state === "starting";
  if (mcp && hasAgent && !mayBeSameServers(mcp, record.mcp)) throw new Refusal("mcp_mismatch");
}

/** An agent takes its directories and system prompt only as it starts. */
function refuseRunningAgent({ model }: Session, startup: AgentStartupParams | undefined): void {
  const { state } = model.record.phase;
  if (state === "live" && unofferedOptions(startup, profileOf(model)).length > 0)
    throw new Refusal("agent_lacks_option");
  if (state === "live" || state === "starting") throw new Refusal("startup_mismatch");
}

/** Their settings are stored nowhere, so servers of the same names from another file count as others. */
function mayBeSameServers({ servers, source }: McpSummary, stored: McpSummary | null | undefined): boolean {
  return isDeepStrictEqual(servers, stored?.servers ?? []) && (!source || !stored?.source || source === stored.source);
}

function refuseSecondWriter(registry: Registry, agentSessionId: string): void {
  const isBound = ({ binding, record }: SessionOutline): boolean =>
    binding?.agentSessionId === agentSessionId && record.phase.state !== "closed";
  if (registry.outlines().some(isBound)) throw new Refusal("agent_session_taken");
}
