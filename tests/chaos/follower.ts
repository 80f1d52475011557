import { connectTo } from "./connect.js";
import type { FeedLine } from "./evidence.js";

/** Follows the home's feed through every kill. After `signal` it reads what is left, and gives all that it saw. */
export async function followFeed(home: string, signal: AbortSignal): Promise<FeedLine[]> {
  const seen: FeedLine[] = [];
  for (;;) {
    try {
      await using client = await connectTo(home);
      for await (const event of client.watch({ after: seen.at(-1)?.cursor, signal })) seen.push(event);
      for await (const event of client.watch({ after: seen.at(-1)?.cursor, follow: false })) seen.push(event);
      return seen;
    } catch (error) {
      // The SDK gives up on a daemon that is killed again and again as it starts.
      if (!["daemon_start_failed", "daemon_start_timeout"].includes((error as { code: string }).code)) throw error;
    }
  }
}
