import { basename } from "node:path";
import type * as sdk from "@holdfast/agent-connection";
import type { Card } from "./wire.js";

/** A status that an older daemon gave lacks the later fields. */
export function cardOf(status: sdk.SessionStatus): Card {
  const { activeSessionId: id, name, state, cwd, agent, external, canRestore, unreachable, failure, usage } = status;
  return {
    ...{ id, name, state, cwd, canRestore, unreachable, failure, usage },
    conversation: status.sessionId,
    agent: external?.provider ?? (agent ? (agent.name ?? basename(agent.command)) : "shell"),
    isShell: !agent && !external,
    // To the minute, so that a session that streams does not send every page the list again and again.
    activeAt: `${(status.lastOutputAt ?? status.createdAt).slice(0, 16)}Z`,
    queued: status.queuedPrompts,
    questions: status.permissions.length,
    stderrTail: failure ? status.stderrTail : "",
    settings: (status.settings?.offered ?? []).map(({ id: key, value }) => `${key}: ${value}`),
  };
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
