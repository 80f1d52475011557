import { DaemonCommandError, HoldfastError, withDelivery } from "@holdfast/daemon-client";
import type { PermissionAnswer, SessionUpdate, TurnOutcome } from "@holdfast/protocol";
import type { TurnSummarizer, TurnSummary } from "@holdfast/transcript";
import { TurnError } from "./errors.js";
import { PermissionAsker } from "./permission-asker.js";
import type { LogEntry, PromptRequest, SentPrompt, Turn, TurnAdmission, TurnResult, TurnUsage } from "./turn-types.js";

/** How long a cancelled turn is waited for. An agent may ignore the cancel. */
const CANCEL_TIMEOUT_MS = 10_000;

const TOKEN_COUNT = /^(total|input|output|thought|cachedRead|cachedWrite)Tokens$/;

/** Loaded with the first turn, so that importing the SDK does not pay for it. */
let transcript: typeof import("@holdfast/transcript") | undefined;

/** What a turn needs of its session. */
export interface TurnHost {
  send(request: PromptRequest): Promise<SentPrompt>;
  answer(requestId: string, answer: PermissionAnswer): Promise<void>;
}

/** What a turn does alike against every daemon: its result, its cancel and its permissions. */
export class PromptTurn implements Turn {
  readonly id: string;
  readonly admission: Promise<TurnAdmission>;
  readonly result: Promise<TurnResult>;
  readonly #sent: Promise<SentPrompt>;

  constructor(host: TurnHost, request: PromptRequest) {
    this.id = request.correlationId;
    this.#sent = host.send(request);
    this.admission = this.#sent.then((sent) => sent.admission);
    this.result = this.#watch(host, request);
    this.admission.catch(ignore);
    this.result.catch(ignore);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<SessionUpdate> {
    for await (const batch of this.#batches()) {
      for (const { event } of batch) {
        if (event.type === "acp_updates") for (const update of event.updates) yield update;
      }
    }
    await this.result;
  }

  async *events(): AsyncGenerator<LogEntry> {
    for await (const batch of this.#batches()) yield* batch;
  }

  /** It ends with the batch whose last event is `turn_ended`, or throws. */
  async *#batches(): AsyncGenerator<readonly LogEntry[]> {
    const sent = await this.#sent;
    try {
      for await (const batch of sent.read()) {
        const end = batch.findIndex(({ event }) => event.type === "turn_ended");
        if (end === -1) yield batch;
        else return yield batch.slice(0, end + 1);
      }
      throw new DaemonCommandError({ code: "session_closed" });
    } catch (error) {
      // A prompt that was taken may run, whatever kept us from seeing its end.
      await sent.admission;
      throw error instanceof HoldfastError ? withDelivery(error, true) : error;
    }
  }

  async #watch(host: TurnHost, { signal, onPermission }: PromptRequest): Promise<TurnResult> {
    const sent = await this.#sent;
    let failure: { reason: unknown } | undefined;
    let cancelTimer: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      cancelTimer = setTimeout(() => sent.abandon(new TurnError("cancel_unanswered")), CANCEL_TIMEOUT_MS);
      sent.cancel().catch(ignore);
    };
    const asker =
      onPermission &&
      new PermissionAsker(onPermission, {
        answer: (requestId, answer) => host.answer(requestId, answer),
        fail: (reason) => {
          // The app may dispose of the session as soon as the turn fails, so the cancel goes first.
          const abandon = (): void => sent.abandon(reason);
          failure ??= { reason };
          sent.cancel().then(abandon, abandon);
        },
      });
    if (signal?.aborted) cancel();
    else signal?.addEventListener("abort", cancel);
    let summarizer: TurnSummarizer | undefined;
    try {
      for await (const batch of this.#batches()) {
        transcript ??= await import("@holdfast/transcript");
        summarizer ??= new transcript.TurnSummarizer();
        if (batch.length === 0) asker?.askOpen();
        for (const entry of batch) {
          const { event } = entry;
          summarizer.take(entry);
          asker?.onEvent(event);
          if (event.type !== "turn_ended") continue;
          if (failure) throw failure.reason;
          return { ...resultOf(event.outcome, (await sent.admission).duplicate), ...summarizer.summary };
        }
      }
      throw new Error("A turn's events ended without turn_ended.");
    } finally {
      signal?.removeEventListener("abort", cancel);
      clearTimeout(cancelTimer);
      asker?.end();
    }
  }
}

function resultOf(outcome: TurnOutcome, duplicate: boolean): Omit<TurnResult, keyof TurnSummary> {
  if (outcome.status === "completed") {
    const { stopReason, denials, endedByDenial, unasked, usage, changes } = outcome;
    return {
      stopReason,
      delivered: true,
      duplicate,
      denials,
      endedByDenial,
      ...(unasked && { unasked }),
      ...(usage && { usage: typedUsage(usage) }),
      ...(changes && { changes }),
      ...(outcome.limit && { limit: outcome.limit }),
      ...(outcome.limitWarning && { limitWarning: outcome.limitWarning }),
    };
  }
  if (outcome.status === "cancelled") {
    return { stopReason: "cancelled", delivered: false, duplicate, denials: 0, endedByDenial: false };
  }
  const { failure, mayHaveBeenDelivered } = outcome;
  throw new DaemonCommandError({
    code: failure?.code,
    authMethods: failure?.authMethods,
    mayHaveBeenDelivered: mayHaveBeenDelivered !== false,
  });
}

function typedUsage(usage: Record<string, unknown>): TurnUsage {
  return Object.fromEntries(
    Object.entries(usage).filter(([name, value]) => typeof value === "number" || !TOKEN_COUNT.test(name)),
  );
}

function ignore(): void {}
