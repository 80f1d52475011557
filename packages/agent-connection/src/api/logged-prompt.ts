import type { Attachment } from "./attachment.js";
import { LogReader } from "./log-reader.js";
import type { LogEntry, PromptRequest, SentPrompt, TurnAdmission } from "./turn-types.js";

/** A correlated prompt whose events are in the daemon's log, so that it can be read again and across any restart. */
export class LoggedPrompt implements SentPrompt {
  readonly admission: Promise<TurnAdmission>;
  readonly #attachment: Attachment;
  readonly #correlationId: string;
  /** A reader that begins after any further event may have missed some. */
  readonly #eventCountAtSend: number;
  readonly #readers = new Set<LogReader>();
  #abandoned: { reason: unknown } | undefined;

  constructor(attachment: Attachment, request: PromptRequest) {
    const { text, correlationId, images, context, attachments, approve, permissions, settings, interrupt } = request;
    this.#attachment = attachment;
    this.#correlationId = correlationId;
    this.#eventCountAtSend = attachment.eventCount;
    this.admission = attachment.connection
      .submitCorrelatedPrompt(text, {
        correlationId,
        images,
        context,
        attachments,
        approve,
        permissions,
        limits: request.limits,
        settings,
        interrupt,
      })
      .then(({ duplicate, cursor }) => ({ duplicate, cursor }));
  }

  async *read(): AsyncGenerator<readonly LogEntry[]> {
    const reader = new LogReader(this.#attachment, this.#correlationId);
    if (this.#attachment.eventCount !== this.#eventCountAtSend) reader.fallBehind();
    if (this.#abandoned) reader.stop(this.#abandoned.reason);
    this.#readers.add(reader);
    try {
      const { duplicate, cursor } = await this.admission;
      if (duplicate) reader.fallBehind();
      yield* reader.read(cursor);
    } finally {
      this.#readers.delete(reader);
      reader.close();
    }
  }

  async cancel(): Promise<void> {
    const { control, activeSessionId } = this.#attachment;
    await this.admission;
    await control.call({ type: "cancel_turn", activeSessionId, correlationId: this.#correlationId });
  }

  abandon(reason: unknown): void {
    this.#abandoned ??= { reason };
    for (const reader of this.#readers) reader.stop(reason);
  }
}
