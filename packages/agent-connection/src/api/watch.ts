import type { Command, CommandResult, FeedEvent } from "@holdfast/protocol";
import { type Channel, DAEMON_GONE } from "./channel.js";
import { hasCode } from "./errors.js";

/** What {@link HoldfastClient.watch} takes. */
export interface WatchOptions {
  /** An event's `cursor`, to begin just after it, or `now`, to begin with a `snapshot`. By default, the oldest that is kept. */
  after?: string;
  /** With `false`, the loop ends at the latest event. */
  follow?: boolean;
  /** Ends the loop, with no error. */
  signal?: AbortSignal;
}

/** Asks for a page only when the last is used up. The caller closes `channel`. */
export async function* watchFeed(
  channel: Channel,
  control: Channel,
  { after, follow = true, signal }: WatchOptions,
): AsyncGenerator<FeedEvent> {
  let stop: (() => void) | undefined;
  // The search for a daemon is shared with the client's other calls, so closing the socket would not end it.
  const unlessAborted = <Result>(work: Promise<Result>): Promise<Result | undefined> =>
    new Promise((resolve, reject) => {
      stop = () => resolve(undefined);
      work.then(resolve, reject);
    });
  const close = (): void => {
    stop?.();
    channel.close();
  };
  signal?.addEventListener("abort", close);
  try {
    // A new socket would not wait for the successor of a daemon that has just died.
    if (!signal?.aborted) await unlessAborted(control.connect());
    for (let wait = false; !signal?.aborted; ) {
      const command: Command<"read_feed"> = { type: "read_feed", after, wait };
      // A wait may outlast any number of daemons, so only the plain read that follows each loss counts its attempts.
      const page: CommandResult<"read_feed"> | undefined = await unlessAborted(
        wait ? channel.client.call(command).catch(unlessGone) : channel.call(command),
      );
      wait = page?.more === false;
      after = page?.cursor ?? after;
      for (const event of page?.events ?? []) {
        if (signal?.aborted) return;
        yield event;
      }
      if (wait && !follow) return;
    }
  } finally {
    signal?.removeEventListener("abort", close);
  }
}

function unlessGone(error: unknown): undefined {
  if (!hasCode(error, ...DAEMON_GONE)) throw error;
}
