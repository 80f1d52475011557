/** An agent's permission requests: each is stored, waits for a client or a policy, and takes the first answer. */

import {
  type FormContent,
  type LogEvent,
  MAX_OPEN_PERMISSIONS,
  type PermissionAnswer,
  type PermissionOption,
  type PermissionRequest,
} from "@holdfast/protocol";
import { type PermissionRecord, type PromptRecord, permissionChars } from "@holdfast/store";
import { formProblems, readForm } from "@holdfast/transcript";
import type { RpcId } from "../acp/read-lines.js";
import { Refusal } from "../refusal.js";
import { agentTurnOf, forgetRefusedTool, noteActivity } from "./agent-turn.js";
import { type Draft, MAX_HELD_CHARS, runningPrompt } from "./draft.js";
import { mergeRequestedTool } from "./open-tools.js";
import { needsChoice, plainOption } from "./plain-answers.js";
import { policyOf } from "./policy.js";
import { contextOf, policyEffect, type Verdict, verdictOn } from "./verdict.js";

type Resolution = Omit<Extract<LogEvent, { type: "permission_resolved" }>, "type" | "requestId">;

const CANCELLED: Resolution = { decision: "cancelled", by: "daemon" };

export function openPermission(draft: Draft, rpcId: RpcId, asked: Omit<PermissionRequest, "requestId">): void {
  const toolCall = asked.form ? asked.toolCall : mergeRequestedTool(draft.model.tools, asked.toolCall);
  const promptId = runningPrompt(draft.model)?.id;
  const permission: PermissionRecord = {
    rpcId,
    request: { requestId: draft.world.mintId(), ...asked, toolCall },
    promptId,
  };
  noteActivity(draft);
  const { request } = permission;
  const verdict = verdictFor(draft, request, runningPrompt(draft.model));
  const resolution = resolveAtOnce(draft, request, verdict);
  const why = { rule: verdict.rule, doubt: verdict.isDoubtful ? verdict.reason : undefined };
  draft.log({ type: "permission_requested", request, open: !resolution, ...why }, runningPrompt(draft.model));
  if (resolution) resolve(draft, permission, resolution);
  else draft.set({ permissions: [...draft.model.permissions, permission] });
}

function verdictFor(
  { model, world }: Draft,
  { form, toolCall }: PermissionRequest,
  prompt: PromptRecord | undefined,
): Omit<Verdict, "approve" | "reason"> & { reason?: string } {
  // A form is a question and no tool, so no rule speaks of it.
  if (form) return { effect: policyEffect(policyOf(model.record, prompt), toolCall) };
  return verdictOn(model.record, prompt, toolCall, contextOf(model, world.files));
}

function resolveAtOnce(
  draft: Draft,
  request: PermissionRequest,
  { effect, rule }: Pick<Verdict, "effect" | "rule">,
): Resolution | undefined {
  const prompt = runningPrompt(draft.model);
  if (prompt?.turn?.cancelRequestedAt || agentTurnOf(draft.model)?.cancelledAt) return CANCELLED;
  if (effect === "ask" || (effect === "allow" && needsChoice(draft, request)))
    return hasRoomFor(draft, request) ? undefined : CANCELLED;

  const allowed = effect === "allow";
  // With no way to allow just once, a policy denies: it never widens once to always.
  const option =
    (allowed ? plainOption(draft, request, "allow_once") : undefined) ?? plainOption(draft, request, "reject_once");
  const resolution = choosing(option, "policy");
  return rule && allowed === (resolution.decision === "allowed") ? { ...resolution, rule } : resolution;
}

/** A first request always has room, as a line's own limit bounds it. */
function hasRoomFor({ model: { permissions } }: Draft, request: PermissionRequest): boolean {
  if (permissions.length === 0) return true;
  const chars = permissions.reduce((sum, open) => sum + permissionChars(open), JSON.stringify(request).length);
  return permissions.length < MAX_OPEN_PERMISSIONS && chars <= MAX_HELD_CHARS;
}

export function answerPermission(draft: Draft, requestId: string, answer: PermissionAnswer): void {
  const permission = draft.model.permissions.find(({ request }) => request.requestId === requestId);
  if (!permission) throw new Refusal("unknown_permission");
  const { request } = permission;
  if (typeof answer === "object" && !("optionId" in answer && typeof answer.optionId === "string")) {
    const { content } = answer as { content: FormContent };
    // A format is advice for whoever fills in the form, and apps have always been free to ignore it.
    const fields = readForm(request.form?.schema).map((field) => ({ ...field, format: undefined }));
    if (!request.form || formProblems(fields, content).length > 0) throw new Refusal("invalid_form");
    const shown = fields.flatMap(({ key, secret }) =>
      !secret && Object.hasOwn(content, key) ? [[key, content[key]]] : [],
    );
    resolve(draft, permission, { decision: "allowed", by: "client", content: Object.fromEntries(shown) }, content);
    return;
  }
  if (answer === "allow" && needsChoice(draft, request)) throw new Refusal("ambiguous_answer");
  const option =
    typeof answer === "string"
      ? plainOption(draft, request, answer === "allow" ? "allow_once" : "reject_once")
      : request.options.find(({ optionId }) => optionId === (answer as { optionId: string }).optionId);
  if (!option && answer !== "deny") throw new Refusal("unknown_permission_option");
  resolve(draft, permission, choosing(option, "client"));
}

/** Closes every open request, or those of one prompt's turn, or those that the agent itself withdrew under `rpcId`. */
export function cancelPermissions(draft: Draft, { rpcId, promptId }: { rpcId?: RpcId; promptId?: string } = {}): void {
  for (const permission of draft.model.permissions) {
    if (promptId !== undefined && (permission.promptId ?? promptId) !== promptId) continue;
    if (rpcId === undefined || permission.rpcId === rpcId) resolve(draft, permission, CANCELLED);
  }
}

function choosing(option: PermissionOption | undefined, by: Resolution["by"]): Resolution {
  if (!option) return { decision: "denied", by };
  return { decision: option.kind.startsWith("allow") ? "allowed" : "denied", optionId: option.optionId, by };
}

function resolve(draft: Draft, permission: PermissionRecord, resolution: Resolution, content?: FormContent): void {
  const running = runningPrompt(draft.model);
  // An answer to an earlier turn's question says nothing about the running one.
  const prompt = (permission.promptId ?? running?.id) === running?.id ? running : undefined;
  if (resolution.decision !== "allowed") forgetRefusedTool(draft, permission.request.toolCall.toolCallId);
  // The agent will act on the answer, which a wait must not miss.
  if (resolution.by === "client") noteActivity(draft);
  draft.set({ permissions: draft.model.permissions.filter((open) => open !== permission) });
  draft.log({ type: "permission_resolved", requestId: permission.request.requestId, ...resolution }, prompt);
  if (prompt?.turn && resolution.decision === "denied") {
    draft.setTurn({ denials: prompt.turn.denials + 1, silentSinceDenial: true });
  }
  if (draft.model.incarnation?.step.name !== "serving") return;
  const { optionId } = resolution;
  const outcome = optionId === undefined ? { outcome: "cancelled" } : { outcome: "selected", optionId };
  const action = { allowed: "accept", denied: "decline", cancelled: "cancel" }[resolution.decision];
  draft.send({ id: permission.rpcId, result: permission.request.form ? { action, content } : { outcome } });
}
