import type * as sdk from "@holdfast/agent-connection";
import { Failure, failureFor } from "./failure.js";

/** A shorter prefix of an id reveals next to nothing, and matches ordinary text by chance. */
const MIN_ID_PREFIX_LENGTH = 4;

/** What the agent said to one prompt, and how that ended. It takes nothing that is not attributed to the prompt. */
export class Answer {
  readonly #correlationId: string;
  readonly #maxBytes: number;
  #text = "";
  #bytes = 0;
  #isComplete = false;
  #outcome: sdk.TurnOutcome | undefined;

  constructor(correlationId: string, maxBytes: number) {
    this.#correlationId = correlationId;
    this.#maxBytes = maxBytes;
  }

  /** Returns whether the prompt has completed, and throws if it never will. */
  onEvent(event: sdk.ConnectionEvent): boolean {
    if (event.type === "prompt_lifecycle") return this.#advance(event.lifecycle);
    if (event.type !== "session_event" || event.attribution?.scope !== "prompt") return false;
    if (event.attribution.correlationId !== this.#correlationId) return false;
    this.#outcome = (event.event.outcome as sdk.TurnOutcome | undefined) ?? this.#outcome;
    for (const text of textsOf(event.event)) {
      this.#text += text;
      this.#bytes += Buffer.byteLength(text);
      if (this.#bytes > this.#maxBytes) {
        throw new Failure("output_limit", "The answer passed its limit, so the turn was ended. Raise --max-output.");
      }
    }
    return false;
  }

  #advance({ correlationId, phase }: sdk.PromptLifecycle): boolean {
    if (correlationId !== this.#correlationId) return false;
    const outcome = this.#outcome;
    this.#isComplete = phase === "completed" && (outcome?.status !== "completed" || outcome.stopReason === "end_turn");
    if (phase === "cancelled") throw failureFor("prompt_cancelled");
    if (phase === "failed") throw failureFor(outcome?.status === "failed" ? outcome.failure?.code : "agent_error");
    if (phase !== "completed" || outcome?.status !== "completed") return phase === "completed";
    if (outcome.endedByDenial) {
      throw new Failure("permission_denied", "The agent stopped because it needs a permission, and Comet gives none.");
    }
    if (outcome.stopReason === "end_turn") return true;
    throw new Failure("turn_incomplete", "The turn was cancelled, or the agent refused it or reached a limit.");
  }

  /** The text with `ids` masked, cut at the limit between two characters. */
  text(ids: readonly string[]): string {
    const hidden = [this.#correlationId, ...ids];
    const masked = hidden.reduce((text, id) => text.replaceAll(id, "[id]"), this.#text);
    const bytes = Buffer.from(this.#isComplete ? masked : hidden.reduce(maskCutId, masked)).subarray(0, this.#maxBytes);
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes, { stream: true });
  }
}

/** A turn that ends early can stop in the middle of an id. */
function maskCutId(text: string, id: string): string {
  for (let length = id.length - 1; length >= MIN_ID_PREFIX_LENGTH; length--) {
    if (text.endsWith(id.slice(0, length))) return `${text.slice(0, -length)}[id]`;
  }
  return text;
}

/** An attachment gets ACP updates if it has proved them, and v7 events if not. */
function textsOf(event: sdk.SessionEvent): string[] {
  if (event.type === "acp_updates" && Array.isArray(event.updates)) {
    const chunks = event.updates.filter((update) => update?.sessionUpdate === "agent_message_chunk");
    return chunks.map(({ content }) => content?.text).filter((text) => typeof text === "string");
  }
  const change = event.assistantMessageEvent as { type?: unknown; delta?: unknown } | undefined;
  return change?.type === "text_delta" && typeof change.delta === "string" ? [change.delta] : [];
}
