import { basename } from "node:path";
import type * as sdk from "@holdfast/agent-connection";
import { endingOf } from "@holdfast/transcript";
import { permissionOf } from "../session/translate.js";
import { renderOpenQuestion } from "./open-question.js";
import { pageWords } from "./page-words.js";
import type { Card, LastTurn } from "./wire.js";

const MAX_CAUSE_LENGTH = 500;

/** A status that an older daemon gave lacks the later fields. */
export function cardOf(status: sdk.SessionStatus): Card {
  const { activeSessionId: id, name, state, cwd, agent, external, canRestore, unreachable, usage } = status;
  const { createdAt, title, checkout, worktree, turn, lastTurn, successor } = status;
  const failure = status.failure && { ...status.failure, detail: pageWords(status.failure.detail) };
  const times = [createdAt, status.lastOutputAt ?? "", turn?.startedAt ?? "", lastTurn?.endedAt ?? ""];
  return {
    ...{ id, name, state, cwd, canRestore, unreachable, failure, usage, createdAt, title, worktree, turn, successor },
    conversation: status.sessionId,
    agent: external?.provider ?? (agent ? (agent.name ?? basename(agent.command)) : "shell"),
    isShell: !agent && !external,
    // To the minute, so that sessions which stream do not keep changing places.
    activeAt: `${times.sort().at(-1)?.slice(0, 16)}Z`,
    queued: status.queuedPrompts,
    questions: status.permissions.length,
    stderrTail: failure ? status.stderrTail : "",
    settings: (status.settings?.offered ?? []).map(({ id: key, value }) => `${key}: ${value}`),
    repository: checkout?.root ?? worktree?.origin,
    branch: checkout?.branch ?? worktree?.branch,
    lastTurn: lastTurn ? lastTurnOf(lastTurn.outcome, lastTurn.endedAt) : undefined,
    openQuestions: status.permissions.map((request) => renderOpenQuestion(permissionOf(request))),
    warnings: [status.policyNotice?.detail, status.policyWarning, status.limitWarning].flatMap((text) =>
      text ? pageWords(text) : [],
    ),
  };
}

function lastTurnOf(outcome: sdk.TurnOutcome, endedAt: string): LastTurn {
  const ending = endingOf(outcome);
  if (outcome.status === "cancelled") return { ending, endedAt };
  const { changes } = outcome;
  return {
    ...{ ending, endedAt, number: changes?.turn },
    cause: causeOf(outcome)?.slice(0, MAX_CAUSE_LENGTH),
    changes:
      changes?.status === "known"
        ? { files: changes.totalFiles, added: changes.added, removed: changes.removed }
        : undefined,
  };
}

const LIMITS = { maxToolCalls: "tool calls", maxTimeMs: "time", maxCost: "cost" };

function causeOf(outcome: Exclude<sdk.TurnOutcome, { status: "cancelled" }>): string | undefined {
  if (outcome.status === "failed") return pageWords(outcome.failure.detail) || outcome.failure.code;
  if (outcome.limit) return `It went past its limit on ${LIMITS[outcome.limit.name]}.`;
  if (outcome.endedByDenial) return "The agent stopped at a denied permission.";
  return endingOf(outcome) === "incomplete" ? `The agent stopped early: ${outcome.stopReason}.` : undefined;
}

/** All that a daemon without `session_control_v1` says of a session. */
export function cardOfSummary({
  activeSessionId: id,
  sessionId,
  sessionName,
  cwd,
  isStreaming,
}: sdk.ResultOf<"create">): Card {
  return {
    ...{ id, name: sessionName ?? null, state: isStreaming ? "busy" : "idle", cwd, agent: "the daemon's own" },
    conversation: sessionId,
    ...{ isShell: false, activeAt: null, queued: 0, questions: 0, canRestore: false, unreachable: false },
    ...{ failure: null, stderrTail: "", settings: [] },
  };
}
