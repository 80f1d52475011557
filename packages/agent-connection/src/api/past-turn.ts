import type { EventCursor, LogRecord, TurnOutcome } from "@holdfast/protocol";
import type { LogSource, TurnSummarizer, TurnSummary } from "@holdfast/transcript";

/** How many sequence numbers the first step back to earlier turns takes. Each further step doubles it. */
const FIRST_STEP = 256;

/** A prompt that has ended, well or not: its outcome and its summary, with its id if it has one. */
export type PastTurn = TurnOutcome & TurnSummary & { id?: string };

/** Reads the log from its end, a stretch of whole turns at a time. */
export async function findPastTurn(log: LogSource, id: string | undefined): Promise<PastTurn | undefined> {
  let end = Number.MAX_SAFE_INTEGER;
  for (let sequence = end, step = FIRST_STEP; ; step *= 2) {
    const found = sequence > 0 ? await log.findTurnStart(sequence) : undefined;
    const start: EventCursor | undefined = found && { generation: found.generation, sequence: found.sequence };
    const turn = await lastIn(log.read(start, {}), end, id);
    if (turn || !start) return turn;
    end = start.sequence;
    sequence = step === FIRST_STEP ? end : end - step;
  }
}

async function lastIn(records: AsyncIterable<LogRecord>, end: number, id?: string): Promise<PastTurn | undefined> {
  const { TurnSummarizer } = await import("@holdfast/transcript");
  let running: { id: string | undefined; summarizer: TurnSummarizer } | undefined;
  let last: PastTurn | undefined;
  for await (const record of records) {
    const { event, cursor, correlationId } = record;
    if (cursor.sequence > end) break;
    if (id !== undefined && correlationId !== id) continue;
    if (event.type === "turn_started") running = { id: correlationId, summarizer: new TurnSummarizer() };
    // A waiting prompt can end while another's turn runs.
    const isOwn = running?.id === correlationId && !(event.type === "turn_ended" && event.prompt);
    const own = isOwn ? running?.summarizer : undefined;
    own?.take(record);
    if (event.type !== "turn_ended") continue;
    const { summary } = own ?? new TurnSummarizer();
    last = { ...(correlationId !== undefined && { id: correlationId }), ...event.outcome, ...summary };
    if (own) running = undefined;
  }
  return last;
}
