import type * as sdk from "@holdfast/agent-connection";
import * as z from "zod/mini";
import type { Daemon } from "../daemon.js";
import { define, words } from "./define.js";

/** The daemon takes no longer text. */
const MAX_TEXT_LENGTH = 128;

export interface FoundTurn extends sdk.SearchMatch {
  /** Its number in its session. Without one, the session opens at its end. */
  turn: number | undefined;
}

export const queries = {
  search: define({ text: words.check(z.maxLength(MAX_TEXT_LENGTH)) }, async ({ text }, { daemon }) => {
    const { matches, more, skipped = [] } = await (await daemon.clientFor("search")).search(text);
    const turns: FoundTurn[] = await Promise.all(
      matches.map(async (match) => ({ ...match, turn: await numberOf(match, daemon) })),
    );
    return { turns, more, skipped: skipped.length };
  }),
};

async function numberOf({ activeSessionId, cursor }: sdk.SearchMatch, daemon: Daemon): Promise<number | undefined> {
  if (!daemon.offers("transcript_v1")) return undefined;
  // A session that was removed meanwhile must not cost the other results.
  return daemon.call({ type: "find_turn_start", activeSessionId, sequence: cursor.sequence + 1 }).then(
    ({ number }) => number,
    () => undefined,
  );
}
