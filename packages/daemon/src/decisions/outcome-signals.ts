/** Follows what a known agent says of failures and retries outside its response to a prompt. */
import type { FieldPath, OutcomeSignals, RetrySignal } from "@holdfast/agents";
import type { Updates } from "../acp/read-lines.js";
import { objectOr, quote } from "../acp/read-payloads.js";
import { type Draft, runningPrompt } from "./draft.js";
import { knownAgentOf } from "./known-agent.js";

const FIELD_IN_WORDS = /\{([^}]+)\}/g;

export function followOutcomeSignals(draft: Draft, { kinds, jsons }: Updates): void {
  const signals = knownAgentOf(draft.model)?.outcomes;
  if (!signals) return;
  const before = runningPrompt(draft.model)?.turn?.reportedError;
  let reportedError = before;
  for (const [index, kind] of kinds.entries()) {
    const json = jsons[index] as string;
    if (kind === "session_info_update") {
      const update: unknown = JSON.parse(json);
      if (signals.retry && !signals.retry.method) logRetry(draft, signals.retry, update);
      const state = signals.failedState && fieldAt(update, signals.failedState.field);
      if (state !== undefined) reportedError = state === signals.failedState?.value ? (reportedError ?? "") : undefined;
    } else if (kind === "agent_message_chunk") reportedError = errorAfterChunk(signals, reportedError, json);
    else if (kind === "tool_call" && signals.errorPrefix) reportedError = undefined;
  }
  if (reportedError !== before) draft.setTurn({ reportedError });
}

/** Only a chunk that can matter is parsed, as a turn may have very many. */
function errorAfterChunk({ errorPrefix }: OutcomeSignals, known: string | undefined, json: string): string | undefined {
  const text = (): string => quote(fieldAt(JSON.parse(json), "content.text") ?? "");
  if (errorPrefix) return json.includes(errorPrefix) && text().startsWith(errorPrefix) ? text() : undefined;
  return known === undefined ? undefined : quote(known + text());
}

export function takeRetryNotification(draft: Draft, method: string, params: unknown): void {
  const retry = knownAgentOf(draft.model)?.outcomes?.retry;
  const isServed =
    draft.incarnation.step.name === "serving" && fieldAt(params, "sessionId") === draft.model.binding?.agentSessionId;
  if (retry?.method === method && isServed) logRetry(draft, retry, params);
}

/** It is logged as ACP's `notice`, so that no reader needs to know the agent. */
function logRetry(draft: Draft, { when, words }: RetrySignal, message: unknown): void {
  if (fieldAt(message, when.field) !== when.value) return;
  const description = words
    .filter((part) => [...part.matchAll(FIELD_IN_WORDS)].every(([, path]) => fieldAt(message, path as string) != null))
    .map((part) => part.replace(FIELD_IN_WORDS, (_, path: string) => quote(fieldAt(message, path))))
    .join(", ");
  const notice = { sessionUpdate: "notice", severity: "warning", title: "Retrying a model request", description };
  draft.logUpdates([JSON.stringify(notice)], runningPrompt(draft.model));
}

function fieldAt(message: unknown, path: FieldPath): unknown {
  return path.split(".").reduce((value, key) => objectOr(value)[key], message);
}
