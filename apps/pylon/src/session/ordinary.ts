// The fallback: nothing names a prompt, so one is sent to an idle session, and knows its turn by its text.

import { dataOf, refusalOf, replaced, toPylonError } from "./errors.js";
import { type Link, NO_TIMEOUT_MS } from "./link.js";
import type { PromptRecord } from "./prompt.js";
import { outcomeOf, textOf } from "./translate.js";
import type { TurnEvent } from "./types.js";

/** An ordinary prompt names no conversation, and the SDK tells of a replacement only once it has all of it. So ask. */
export async function waitToSend({ client }: Link, activeSessionId: string, conversation?: string): Promise<void> {
  await dataOf(client.request({ type: "wait_for_idle", activeSessionId }, NO_TIMEOUT_MS));
  const { sessionId } = await dataOf(client.request({ type: "get_connection_state", activeSessionId }));
  if (sessionId !== conversation) throw replaced();
}

/** One ordinary prompt, from its sending to its end. */
export class OrdinaryTurn {
  #turn: "awaited" | "running" | "past" = "awaited";

  constructor(
    readonly link: Link,
    readonly activeSessionId: string,
    readonly prompt: PromptRecord,
  ) {}

  /** Whether the event is of this prompt's turn. */
  claims(event: TurnEvent): boolean {
    if (event.type === "turn_started" && this.#turn === "running") this.#turn = "past";
    else if (event.type === "turn_started" && this.#turn === "awaited" && event.text === this.prompt.text) {
      this.#turn = "running";
      if (this.prompt.cancelWanted) this.#abort();
    }
    return this.#turn === "running";
  }

  /** It goes past the connection, which would send it again after a daemon's update. */
  async send(): Promise<void> {
    const { link, activeSessionId, prompt } = this;
    // Prime's SDK sends no environment with an attach.
    const launchEnv = link.client.supportsServerCapability("session_control_v1") ? link.env : undefined;
    const command = { type: "prompt_and_wait", activeSessionId, message: prompt.text, launchEnv };
    prompt.stage = "sent";
    prompt.sendCancel = () => this.#abort();
    try {
      const response = await link.client.request(command, NO_TIMEOUT_MS);
      if (response.success) {
        if (prompt.hasGap || !prompt.outcome) await this.#readAnswer();
        prompt.conclude();
      } else if (response.errorInfo?.code === "prompt_cancelled") prompt.end("cancelled");
      else if (response.errorInfo?.code === "command_result_uncertain") prompt.abandon(refusalOf(response));
      else if (prompt.outcome?.status === "failed") prompt.conclude();
      else prompt.end("failed", refusalOf(response));
    } catch (error) {
      prompt.abandon(toPylonError(error));
    }
  }

  /** Only while this turn runs, as `abort` stops whichever one does. */
  #abort(): void {
    if (this.#turn !== "running" || this.prompt.outcome) return;
    this.link.client.request({ type: "abort", activeSessionId: this.activeSessionId }).catch(() => {});
  }

  /** Prime drops events for a client that lags, and may rewrite a prompt: then the last turn stands for it. */
  async #readAnswer(): Promise<void> {
    const { link, activeSessionId, prompt } = this;
    const { messages } = await dataOf(link.client.request({ type: "get_messages", activeSessionId }));
    const asked = messages.map(({ role, content }) => (role === "user" ? textOf(content) : undefined));
    const exact = asked.lastIndexOf(prompt.text);
    const start = (exact === -1 ? asked.findLastIndex((text) => text !== undefined) : exact) + 1;
    const next = asked.findIndex((text, index) => index >= start && text !== undefined);
    const answers = messages.slice(start, next === -1 ? undefined : next).filter(({ role }) => role === "assistant");
    prompt.answer = answers.map(({ content }) => textOf(content)).join("");
    prompt.outcome ??= outcomeOf(answers);
    prompt.hasGap = false;
  }
}
