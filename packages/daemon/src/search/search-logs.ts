import { setImmediate as nextTurn } from "node:timers/promises";
import type { SearchMatch, SearchResult } from "@holdfast/protocol";
import { type LogHead, type LogRange, type LogReader, StoreError } from "@holdfast/store";
import { TurnSearch } from "./turn-search.js";
import { readTurnTexts } from "./turn-texts.js";

const SLICE_MS = 5;

export interface SearchQuery {
  text: string;
  limit: number;
}

/** A result, with the sessions whose logs could not be read to their ends. */
export type Found = SearchResult & { damaged: { id: string; name: string | null; detail: string }[] };

/** The parts of a log that may hold the text, in order. */
export type Candidates = (session: LogHead) => LogRange[];

export const wholeLog: Candidates = ({ head }) => (head > 0 ? [{ after: 0, through: head }] : []);

/** Finds the turns that hold a text, from the newest session on. It lets other work run in between. */
export async function searchLogs(reader: LogReader, query: SearchQuery, candidates: Candidates): Promise<Found> {
  const text = query.text.normalize();
  const sought = new RegExp(text.replace(/[.*+?^${}()|[\]\\/]/g, "\\$&"), "iu");
  const matches: SearchMatch[] = [];
  const damaged: Found["damaged"] = [];
  const isFull = (): boolean => matches.length > query.limit;
  const skip = ({ id, name }: Omit<LogHead, "head">, error: unknown): void => {
    if (!(error instanceof StoreError)) throw error;
    damaged.push({ id, name, detail: error.message });
  };
  let sliceEnd = performance.now() + SLICE_MS;
  const pause = async (): Promise<void> => {
    if (performance.now() < sliceEnd) return;
    await nextTurn();
    sliceEnd = performance.now() + SLICE_MS;
  };

  for (const session of readHeads(reader, skip)) {
    try {
      for (const range of candidates(session)) {
        await readTurnTexts(reader, session.id, range, {
          beginTurn(prompt) {
            const turn = new TurnSearch(session, prompt, sought, text.length);
            return (piece) => void (turn.take(piece) && !isFull() && matches.push(turn.match));
          },
          endPart: () => (isFull() ? "stop" : undefined),
          pause,
        });
        if (isFull()) break;
        await pause();
      }
    } catch (error) {
      skip(session, error);
    }
    if (isFull()) break;
  }
  return { matches: matches.slice(0, query.limit), more: isFull(), damaged };
}

/** Every session whose log's end can be found, newest first. */
export function readHeads(
  reader: LogReader,
  skip: (session: Omit<LogHead, "head">, error: unknown) => void = () => {},
): LogHead[] {
  try {
    return reader.heads();
  } catch {
    return reader.sessionIds().flatMap((id) => {
      const session = reader.find(id);
      try {
        return session ? { ...session, head: reader.log.head(id) } : [];
      } catch (error) {
        if (session) skip(session, error);
        return [];
      }
    });
  }
}
