/** Gives each message from an agent to the decision that awaits it. */

import { isRecord, MAX_JSON_DEPTH } from "@holdfast/protocol";
import type { AgentMessage, AgentResponse } from "../acp/read-lines.js";
import { readForm, readPermission } from "../acp/read-payloads.js";
import { followAgentTurn } from "./agent-turn.js";
import { noteOwnMode } from "./asking.js";
import { followTasks } from "./background-tasks.js";
import { bindingAnswered, fail, holdUpdates, initialized } from "./binding.js";
import { chargeRequest, chargeUpdates } from "./budgets.js";
import { type Draft, runningPrompt } from "./draft.js";
import { followLogin } from "./login.js";
import { translateModeText } from "./mode-text.js";
import { followTools } from "./open-tools.js";
import { followOutcomeSignals, takeRetryNotification } from "./outcome-signals.js";
import { cancelPermissions, openPermission } from "./permissions.js";
import { endTurn, logUpdates } from "./prompts.js";
import { followUpdates, settingAnswered } from "./settings.js";
import { takeSteerResponse } from "./steering.js";
import { noteAskedTool } from "./unasked.js";

const SKIPPED_SAMPLE_LINES = 5;
const SKIPPED_SAMPLE_CHARS = 200;
const OUTPUT_TIME_STEP_MS = 1000;
const METHOD_NOT_FOUND = { code: -32601, message: "Method not found" };
const INVALID_PARAMS = { code: -32602, message: "Invalid params" };

export function takeAgentOutput(draft: Draft, messages: readonly AgentMessage[]): void {
  noteOutput(draft, messages);
  for (const message of messages) {
    const { step } = draft.incarnation;
    // Whatever an agent says after the decision to end it, a late reply included, changes nothing.
    if (step.name === "stopping" || step.name === "exited") return;
    switch (message.type) {
      case "updates":
        if (step.name === "binding" || step.name === "settling") holdUpdates(draft, step, message);
        else if (message.agentSessionId === servedSessionId(draft)) {
          const updates = followTasks(draft, translateModeText(draft, message));
          logUpdates(draft, updates);
          const before = draft.model;
          followUpdates(draft, updates);
          noteOwnMode(draft, before);
          followTools(draft, updates);
          chargeUpdates(draft, updates);
          followOutcomeSignals(draft, updates);
          followAgentTurn(draft, updates);
        } else for (const json of message.jsons) skip(draft, json);
        break;
      case "response":
        takeResponse(draft, message);
        break;
      case "request":
        takeRequest(draft, message);
        break;
      case "notification":
        takeRetryNotification(draft, message.method, message.params);
        if (message.method === "$/cancel_request" && isRecord(message.params)) {
          const { requestId } = message.params;
          if (typeof requestId === "string" || typeof requestId === "number")
            cancelPermissions(draft, { rpcId: requestId });
        }
        break;
      case "noise":
        skip(draft, message.line);
        break;
      case "too_deep":
        fail(draft, `The agent wrote a line that nests JSON deeper than ${MAX_JSON_DEPTH} levels.`);
        break;
    }
  }
}

/** Each new time rewrites the session's record, so a stream of updates moves it only now and then. */
function noteOutput(draft: Draft, messages: readonly AgentMessage[]): void {
  const { now } = draft.world;
  const { lastOutputAt } = draft.model.record;
  const isRecent = lastOutputAt !== null && Math.abs(Date.parse(now) - Date.parse(lastOutputAt)) < OUTPUT_TIME_STEP_MS;
  if (!isRecent || messages.some(({ type }) => type !== "updates")) draft.setRecord({ lastOutputAt: now });
}

function servedSessionId(draft: Draft): string | undefined {
  return draft.incarnation.step.name === "serving" ? draft.model.binding?.agentSessionId : undefined;
}

function takeResponse(draft: Draft, response: AgentResponse): void {
  if (takeSteerResponse(draft, response)) return;
  const { step, setting, id: incarnation } = draft.incarnation;
  if (setting && response.id === setting.request) {
    settingAnswered(draft, setting.key, setting.value, response);
    return;
  }
  const prompt = runningPrompt(draft.model);
  const awaited = "request" in step ? step.request : prompt?.turn?.request;
  // An error with no id is about the last line that was sent.
  if ((response.id ?? draft.incarnation.outbox) !== awaited || awaited === undefined) {
    skip(draft, JSON.stringify(response));
    return;
  }
  draft.effects.push({ type: "forget_sent", incarnation, through: awaited });
  const profile = draft.model.binding?.profile;
  if (step.name === "serving") followLogin(draft, response);
  if (step.name === "initializing") initialized(draft, response);
  else if (step.name === "binding") bindingAnswered(draft, step, response);
  else if (prompt?.turn && profile) endTurn(draft, prompt, prompt.turn, response, profile);
}

function takeRequest(draft: Draft, { id, method, params }: Extract<AgentMessage, { type: "request" }>): void {
  const agentSessionId = servedSessionId(draft);
  const isForm = method === "elicitation/create";
  if (!isForm && method !== "session/request_permission") draft.send({ id, error: METHOD_NOT_FOUND });
  else if (agentSessionId === undefined)
    draft.send({ id, result: isForm ? { action: "cancel" } : { outcome: { outcome: "cancelled" } } });
  else {
    const asked = (isForm ? readForm : readPermission)(params, agentSessionId);
    if (asked && !isForm) noteAskedTool(draft, asked.toolCall.toolCallId);
    if (asked && !isForm) chargeRequest(draft, asked.toolCall);
    if (asked) openPermission(draft, id, asked);
    else draft.send({ id, error: INVALID_PARAMS });
  }
}

function skip(draft: Draft, line: string): void {
  const { count, sample } = draft.model.record.skippedLines;
  const keeps = sample.length < SKIPPED_SAMPLE_LINES && line.trim() !== "";
  draft.setRecord({
    skippedLines: { count: count + 1, sample: keeps ? [...sample, line.slice(0, SKIPPED_SAMPLE_CHARS)] : sample },
  });
}
