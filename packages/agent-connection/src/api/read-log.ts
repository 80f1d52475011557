import { ACP_UPDATES, type EventCursor, type LogRecord } from "@holdfast/protocol";
import { Attachment } from "./attachment.js";
import type { Channel } from "./channel.js";
import { CapabilityError, hasCode } from "./errors.js";
import { LogReader, readPages } from "./log-reader.js";

/** What {@link HoldfastClient.readLog} takes. */
export interface ReadLogOptions {
  /** Begins just after this place, and not at the start. */
  after?: EventCursor;
  /** Goes on with new events until the session closes. */
  follow?: boolean;
  /** Ends the loop, with no error. */
  signal?: AbortSignal;
}

export async function* readPast(
  control: Channel,
  activeSessionId: string,
  { after, signal }: ReadLogOptions,
): AsyncGenerator<LogRecord> {
  for await (const page of readPages(control, activeSessionId, after)) {
    for (const record of page.records) {
      if (signal?.aborted) return;
      yield record;
    }
  }
}

/** Attaches on `channel`, which the caller closes. */
export async function* follow(
  channel: Channel,
  control: Channel,
  activeSessionId: string,
  options: ReadLogOptions,
): AsyncGenerator<LogRecord> {
  const { after, signal } = options;
  await channel.connect();
  channel.requireOffer(ACP_UPDATES);
  const attachment = new Attachment(channel, control, activeSessionId, false);
  try {
    await attachment.connection.attach();
  } catch (error) {
    if (!hasCode(error, "session_closed")) throw error;
    return yield* readPast(control, activeSessionId, options);
  }
  if (!attachment.proves(ACP_UPDATES)) throw new CapabilityError([ACP_UPDATES]);

  const reader = new LogReader(attachment);
  const stop = (): void => reader.stop(undefined);
  if (signal?.aborted) return;
  signal?.addEventListener("abort", stop);
  reader.fallBehind();
  try {
    for await (const records of reader.read(after)) {
      for (const record of records) {
        if (signal?.aborted) return;
        yield record;
      }
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}
