import type * as sdk from "@holdfast/agent-connection";
import { advance, resumeCorrelated, sendCorrelated } from "./correlated.js";
import { PylonError, toPylonError } from "./errors.js";
import type { Link } from "./link.js";
import { type Mode, modeOf } from "./mode.js";
import { OrdinaryTurn, waitToSend } from "./ordinary.js";
import { PromptRecord } from "./prompt.js";
import type { PylonEvent, TurnEvent } from "./types.js";

/** How many prompts that have ended are kept, for a retry with the same id. */
const MAX_REMEMBERED_PROMPTS = 256;

export interface PromptHost {
  readonly id: string;
  /** The conversation that listeners know of. */
  readonly conversation: string | undefined;
  /** Waits out a reconnect, and rejects once the session is closed. */
  ready(): Promise<Link>;
  emit(event: PylonEvent): void;
}

/** This client's prompts in one session. Each is sent once, in order, in the mode that holds at that moment. */
export class Prompts {
  readonly #host: PromptHost;
  readonly #records = new Map<string, PromptRecord>();
  #queue: Promise<void> = Promise.resolve();
  #ordinary: OrdinaryTurn | undefined;

  constructor(host: PromptHost) {
    this.#host = host;
  }

  add(id: string, text: string, mode: Mode): PromptRecord {
    const known = this.#records.get(id);
    if (known?.text === text) return known;
    const prompt = new PromptRecord(id, text, mode);
    if (known) {
      prompt.end("failed", new PylonError("correlation_id_conflict", "Another prompt has this id. Use a new one."));
      return prompt;
    }
    const ended = [...this.#records.values()].filter(({ isOver }) => isOver);
    for (const old of ended.slice(0, -MAX_REMEMBERED_PROMPTS)) this.#records.delete(old.id);
    this.#records.set(id, prompt);
    this.#queue = this.#queue.then(() => this.#send(prompt)).catch((error) => prompt.abandon(toPylonError(error)));
    return prompt;
  }

  /** Gives the event to its prompt, and returns that prompt's id. */
  hear(event: TurnEvent, attributedId: string | undefined): string | undefined {
    const ordinary = this.#ordinary?.claims(event) ? this.#ordinary.prompt.id : undefined;
    const id = ordinary ?? attributedId;
    const prompt = id === undefined ? undefined : this.#records.get(id);
    if (prompt?.stage === "sent") prompt.take(event);
    return id;
  }

  readonly onLifecycle = ({ correlationId: promptId, phase }: sdk.PromptLifecycle): void => {
    const prompt = this.#records.get(promptId);
    if (prompt?.isOver || prompt?.phase === phase) return;
    if (prompt?.stage === "sent") advance(prompt, phase);
    this.#host.emit({ type: "phase", promptId, phase });
  };

  markGap(): void {
    for (const prompt of this.#records.values()) prompt.hasGap ||= prompt.stage === "sent";
  }

  resume(link: Link): void {
    for (const prompt of this.#records.values()) {
      if (prompt.stage !== "sent" || prompt.mode.mode !== "correlated") continue;
      void resumeCorrelated(link, prompt, this.onLifecycle);
    }
  }

  abandonAll(error: PylonError): void {
    for (const prompt of this.#records.values()) prompt.abandon(error);
  }

  async #send(prompt: PromptRecord): Promise<void> {
    let idleLink: Link | undefined;
    for (let link = await this.#host.ready(); !prompt.isOver; link = await this.#host.ready()) {
      prompt.mode = modeOf(link.connection);
      if (prompt.mode.mode === "correlated") return sendCorrelated(link, prompt, this.onLifecycle);
      if (link === idleLink) return this.#sendOrdinary(link, prompt);
      try {
        await Promise.race([waitToSend(link, this.#host.id, this.#host.conversation), prompt.result]);
        idleLink = link;
      } catch (error) {
        // Nothing was sent, so after a loss the prompt waits for the next attachment.
        if (link.client.isConnected) throw error;
        await new Promise(setImmediate);
      }
    }
  }

  async #sendOrdinary(link: Link, prompt: PromptRecord): Promise<void> {
    this.#ordinary = new OrdinaryTurn(link, this.#host.id, prompt);
    await Promise.race([this.#ordinary.send(), prompt.result]);
    this.#ordinary = undefined;
  }
}
