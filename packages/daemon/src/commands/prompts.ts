import type { ContentBlock, PromptParams } from "@holdfast/protocol";
import { hasOnlyTextFiles } from "../acp/text-files.js";
import type { NewPrompt } from "../decisions/prompts.js";
import { excerptOf } from "../decisions/titles.js";
import { flatJson, hashText } from "../large-text.js";
import { Refusal } from "../refusal.js";
import type { Client } from "../server/client.js";
import { mintId } from "../sessions/ids.js";
import { isEnoughToStart } from "../sessions/launch-secrets.js";
import type { Session } from "../sessions/session.js";
import { optionLabels } from "../views/v7-session.js";
import { turnsEnded } from "./background-work.js";
import { checkedRules } from "./checked-rules.js";
import { type Call, type Handlers, mutation, nothing } from "./handler.js";
import { promptMutation } from "./prompt-mutation.js";

export function promptFrom(
  {
    message,
    images = [],
    attachments = [],
    context,
    approve,
    permissions,
    limits = {},
    settings,
    queueIfBusy = true,
  }: PromptParams,
  correlationId?: string,
): NewPrompt {
  const content: ContentBlock[] = [
    ...(context ? [{ type: "text", text: context, _meta: { "holdfast/context": true } } as const] : []),
    // Some models refuse an empty text.
    ...((context || attachments.length > 0) && message === "" ? [] : [{ type: "text", text: message } as const]),
    ...images.map(({ data, mimeType }): ContentBlock => ({ type: "image", data, mimeType })),
    ...attachments,
  ];
  const types = new Set<string>(content.map(({ type }) => type));
  const needs = ["audio", "resource"].filter((type) => types.has(type));
  const rules = checkedRules(permissions);
  const contentJson = flatJson(content);
  return {
    id: correlationId ?? mintId(),
    correlated: correlationId !== undefined,
    contentJson,
    contentHash: hashText(contentJson).digest("hex"),
    excerpt: excerptOf(message),
    hasImages: types.has("image"),
    ...(needs.length > 0 && { needs }),
    ...(hasOnlyTextFiles(content) && { hasOnlyTextFiles: true }),
    approve: approve ?? null,
    ...(rules && { rules }),
    ...((limits.maxToolCalls ?? limits.maxTimeMs ?? limits.maxCost) !== undefined && { limits }),
    ...(settings && Object.keys(settings).length > 0 && { settings }),
    queueIfBusy,
  };
}

/** As {@link promptFrom}, but the command loses its content, which it would keep in memory until it is answered. */
export function takePrompt(command: PromptParams, correlationId?: string): NewPrompt {
  const prompt = promptFrom(command, correlationId);
  Object.assign(command, { message: "", images: undefined, attachments: undefined, context: undefined });
  return prompt;
}

export function submit(
  session: Session,
  prompt: NewPrompt,
  { launchEnv }: Client,
  interrupt?: boolean,
  mayRelaunch?: boolean,
): void {
  const { state } = session.model.record.phase;
  if (session.driver?.isUnreachable && (state === "live" || state === "starting"))
    throw new Refusal("session_unreachable");
  session.apply(
    {
      type: "prompt",
      prompt,
      interrupt,
      mayRelaunch,
      hasEnvironment: isEnoughToStart(session.model.record, launchEnv),
    },
    launchEnv,
  );
}

function admitPrompt(
  { host, client, clientId, command }: Call<"prompt"> | Call<"prompt_and_wait"> | Call<"follow_up">,
  mayRelaunch?: boolean,
): string {
  const prompt = takePrompt(command);
  submit(host.registry.getFor(clientId, command.activeSessionId), prompt, client, command.interrupt, mayRelaunch);
  return prompt.id;
}

async function awaitTurn({ host, client, command }: Call<"prompt_and_wait">, promptId: string): Promise<undefined> {
  const session = host.registry.find(command.activeSessionId);
  await session?.until(({ prompts }) => !prompts.some(({ id }) => id === promptId), client.closed);
  const outcome = host.store.sessions.findPrompt(command.activeSessionId, promptId)?.outcome;
  await client.feedOf(command.activeSessionId)?.caughtUp();
  if (!outcome) throw new Refusal("command_result_uncertain", { mayHaveBeenDelivered: true });
  if (outcome.status === "cancelled") throw new Refusal("prompt_cancelled");
  if (outcome.status === "failed") throw Refusal.of(outcome.failure, outcome.mayHaveBeenDelivered);
  return undefined;
}

function answerSelect({ host, clientId, command }: Call<"extension_ui_response">): void {
  const { requestId, response } = command;
  const session = host.registry.getFor(clientId, command.activeSessionId);
  const request = session.model.permissions.find((open) => open.request.requestId === requestId)?.request;
  if (!request) throw new Refusal("unknown_permission");
  if ("cancelled" in response && response.cancelled === true)
    session.apply({ type: "answer", requestId, answer: "deny" });
  else if ("value" in response) {
    const option = request.options[optionLabels(request).indexOf(response.value)];
    if (!option) throw new Refusal("unknown_permission_option");
    session.apply({ type: "answer", requestId, answer: { optionId: option.optionId } });
  } else
    session.apply({
      type: "answer",
      requestId,
      answer: "confirmed" in response && response.confirmed === true ? "allow" : "deny",
    });
}

export const promptHandlers: Handlers<
  "prompt" | "follow_up" | "prompt_and_wait" | "abort" | "wait_for_idle" | "extension_ui_response" | "answer_permission"
> = {
  prompt: promptMutation<"prompt", string>(admitPrompt, nothing),
  follow_up: promptMutation<"follow_up", string>(admitPrompt, nothing),
  prompt_and_wait: promptMutation<"prompt_and_wait", string>(admitPrompt, awaitTurn),
  abort: mutation(({ host, command }) => host.registry.get(command.activeSessionId).apply({ type: "cancel" }), nothing),
  wait_for_idle: {
    async answer({ host, client, command }) {
      const session = host.registry.get(command.activeSessionId);
      await turnsEnded(session, client);
      await client.feedOf(session.id)?.caughtUp();
      return undefined;
    },
  },
  extension_ui_response: mutation(answerSelect, nothing),
  answer_permission: mutation(({ host, command: { activeSessionId, requestId, answer, save } }) => {
    host.registry.get(activeSessionId).apply({ type: "answer", requestId, answer, save: checkedRules(save) });
  }, nothing),
};
