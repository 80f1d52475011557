import { DEFAULT_PARK_AFTER_MS, type SessionStatus, type WorktreeStatus } from "@holdfast/protocol";
import type { WorktreeRecord } from "@holdfast/store";
import { agentTurnOf, holdsPrompts } from "../decisions/agent-turn.js";
import { expectedCostWarning } from "../decisions/cost.js";
import { runningPrompt, stateName } from "../decisions/draft.js";
import { episodeOf } from "../decisions/episode.js";
import { profileOf } from "../decisions/known-agent.js";
import { mcpStatus } from "../decisions/mcp-servers.js";
import { statusWarning } from "../decisions/policy-warning.js";
import { noticeOf } from "../decisions/rules.js";
import { notifyCommandOf } from "../notify/notifier.js";
import type { Session } from "../sessions/session.js";
import { checkoutOf } from "./checkout.js";

function worktreeStatus({ plan: { path, branch, base, origin }, originCwd, state }: WorktreeRecord): WorktreeStatus {
  return { path, branch, base, origin, originCwd, state };
}

/** What a status is made from. A {@link Session} is one. */
export interface StatusSource extends Pick<Session, "model" | "driver" | "head"> {
  services: Pick<Session["services"], "home">;
  outcomes: Pick<Session["outcomes"], "lastTurn" | "startedAt">;
  work: Pick<Session["work"], "tasks">;
}

export function statusOf({ model, driver, head, outcomes, work, services }: StatusSource): SessionStatus {
  const { record, incarnation, binding, prompts, permissions } = model;
  const running = runningPrompt(model);
  const startedAt = running && outcomes.startedAt(head.sequence);
  const queue = prompts.slice(running ? 1 : 0).map(({ id, excerpt = "" }) => ({ id, text: excerpt }));
  const agentTurn = agentTurnOf(model);
  const { tasks } = work;
  const processes = incarnation?.step.name === "exited" ? null : incarnation;
  return {
    activeSessionId: record.id,
    sessionId: record.conversation.id,
    name: record.name,
    state: stateName(model),
    cwd: record.cwd,
    agent: record.agent,
    approve: record.approve,
    rules: record.rules,
    policyNotice: record.policyNotice && noticeOf(record.policyNotice),
    policyWarning: statusWarning(model),
    limitWarning: prompts.map((prompt) => expectedCostWarning(model, prompt)).find(Boolean),
    clientOwned: record.owner !== null,
    createdAt: record.createdAt,
    agentPid: processes?.agent?.pid ?? null,
    holderPid: processes?.holder?.pid ?? null,
    unreachable: driver?.isUnreachable ?? false,
    canRestore: Boolean(binding?.profile.restoreBy),
    restore: record.restore,
    queuedPrompts: queue.length,
    permissions: permissions.map(({ request }) => request),
    cancelRequestedAt: running?.turn?.cancelRequestedAt ?? agentTurn?.cancelledAt ?? null,
    lastOutputAt: record.lastOutputAt,
    failure: record.failure,
    skippedLines: record.skippedLines,
    stderrTail: record.stderrTail,
    episode: episodeOf(record),
    external: record.external,
    settings: record.settings && { wanted: record.settings.wanted, offered: record.settings.offered },
    usage: record.usage,
    mcp: mcpStatus(model),
    agentInfo: profileOf(model)?.info,
    startup: record.startup,
    worktree: record.worktree && worktreeStatus(record.worktree),
    parkAfterMs: record.parkAfterMs ?? DEFAULT_PARK_AFTER_MS,
    snapshots: record.snapshots === false ? false : undefined,
    notify: notifyCommandOf(record, services.home.id),
    cursor: head,
    lastTurn: outcomes.lastTurn(head.sequence),
    agentTurn: agentTurn && {
      startedAt: agentTurn.startedAt,
      holdsPrompts: holdsPrompts(model),
      tools: agentTurn.tools.map(({ title }) => title),
    },
    backgroundTasks: tasks.length > 0 ? tasks : undefined,
    title: record.title ?? record.firstPrompt,
    turn: running && startedAt ? { id: running.id, startedAt } : undefined,
    queue: queue.length > 0 ? queue : undefined,
    checkout: checkoutOf(record),
    successor: record.successor,
  };
}
