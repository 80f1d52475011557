/** The searchable text of a log, for the matcher and the index alike. A change to it needs a new version of the index. */
import { setImmediate as nextTurn } from "node:timers/promises";
import type { LogEvent } from "@holdfast/protocol";
import { type IndexedRange, type LogRange, type LogReader, StoreError } from "@holdfast/store";
import { type PromptItem, TranscriptFold, type TranscriptItem } from "@holdfast/transcript";

const PAGE_CHARS = 128 * 1024;
/** What most often lies between two turns. It has no text. */
const BETWEEN_TURNS = new Set(["prompt_lifecycle", "state_changed"]);
const BETWEEN_TURNS_CHARS = 4096;

type TakeText = (piece: string) => void;

/** Where a log's text goes. */
export interface TextSink {
  /** Gives the taker of one turn's text, which comes in pieces. */
  beginTurn(prompt: PromptItem): TakeText;
  /** A part has ended that reads the same by itself, and is most often one turn. It may ask to stop. */
  endPart(range: LogRange & { isSettled: boolean }): "stop" | undefined;
  /** Awaited between pages. */
  pause?(): Promise<void>;
}

/** Reads a range that begins where a part does, in flat memory. It ends early if the session is deleted. */
export async function readTurnTexts(
  { log }: LogReader,
  sessionId: string,
  { after, through }: LogRange,
  sink: TextSink,
): Promise<void> {
  const fold = new TranscriptFold();
  let running: TakeText | undefined;
  // A tool's title can change until it ends, so only its last one is searched.
  const openTools = new Map<string, TranscriptItem>();
  // An answer counts for the turn in which it is given, so no part ends while a question is open.
  const openQuestions = new Set<string>();
  const take = (item: TranscriptItem): void => {
    if (item.type === "tool" && !item.done) return void openTools.set(item.key, item);
    openTools.delete(item.key);
    const turn = item.type === "prompt" ? sink.beginTurn(item) : running;
    if (item.type === "prompt" && item.started) running = turn;
    turn?.(newTextOf(item));
  };
  // The next turn's start ends what is still open, in an order that only the fold knows.
  const endOpenItems = (): void => {
    for (const item of fold.take({ event: { type: "turn_started", prompt: [] } })) {
      if (item.type !== "prompt") take(item);
    }
  };

  let [start, end] = [after, after];
  for (;;) {
    // A page is about as long as a short range, so that one turn costs no more than itself.
    const rows = log.read(sessionId, end, Math.min(PAGE_CHARS, (through - end + 1) * 256));
    if (rows.length === 0) return;
    for (const { sequence, generation, at, type, json } of rows) {
      if (sequence > through) {
        if (type === "turn_started") endOpenItems();
        return finish();
      }
      if (type === "turn_started" && end > start && openQuestions.size === 0) {
        endOpenItems();
        if (sink.endPart({ after: start, through: end, isSettled: true }) === "stop") return;
        start = end;
      }
      end = sequence;
      if (type === "prompt_lifecycle") continue;
      const event = parseEvent(json);
      if (event.type === "permission_requested") openQuestions.add(event.request.requestId);
      if (event.type === "permission_resolved") openQuestions.delete(event.requestId);
      for (const item of fold.take({ event, cursor: { generation, sequence }, at })) take(item);
    }
    if (end === through && (openTools.size === 0 || log.head(sessionId) === end)) return finish();
    await (sink.pause ?? nextTurn)();
  }

  function finish(): void {
    for (const item of openTools.values()) running?.(newTextOf(item));
    sink.endPart({ after: start, through: end, isSettled: openTools.size === 0 && openQuestions.size === 0 });
  }
}

/** Where to read on in a log that has grown: at the next turn if the last indexed part is unchanged, or else at that part. */
export function unindexedAfter({ log }: LogReader, { sessionId, after, through, isSettled }: IndexedRange): number {
  if (!isSettled) return after;
  try {
    const next = log.read(sessionId, through, BETWEEN_TURNS_CHARS).find(({ type }) => !BETWEEN_TURNS.has(type));
    return next?.type === "turn_started" ? next.sequence - 1 : after;
  } catch (error) {
    // The read that follows meets the damage again, after the text that lies before it.
    if (error instanceof StoreError) return after;
    throw error;
  }
}

function parseEvent(json: string): LogEvent {
  try {
    return JSON.parse(json) as LogEvent;
  } catch (error) {
    throw new StoreError(error);
  }
}

/** What is new and searchable in an item: a prompt, a message, a tool's title and command, or an answer. */
function newTextOf(item: TranscriptItem): string {
  switch (item.type) {
    case "prompt":
      return item.text;
    case "steer":
      return `\n${item.text}\n`;
    case "message":
      return item.added === item.text && !item.continues ? `\n${item.added}` : item.added;
    case "tool": {
      const { title, command = title } = item;
      return title.includes(command) ? `\n${title}` : `\n${title}\n${command}`;
    }
    case "question":
      return item.answer?.summary ? `\n${item.answer.summary}` : "";
    default:
      return "";
  }
}
