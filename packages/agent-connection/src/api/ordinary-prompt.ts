import type { LogEvent, TurnOutcome } from "@holdfast/protocol";
import type { Attachment } from "./attachment.js";
import { hasCode } from "./errors.js";
import type { RecordedPrompt } from "./recorded-prompt.js";
import { outcomeOf } from "./translator.js";
import type { LogEntry, PromptRequest } from "./turn-types.js";

/** A prompt that was not refused in this time is the session's own, so an `abort` can hit no other. */
const REFUSAL_WAIT_MS = 1000;
/** How often other clients may get in between the session's going idle and our prompt. */
const MAX_RACES_LOST = 100;
const RACE_PAUSE_MS = 20;

/**
 * Runs a prompt on a daemon that cannot say whose events are whose. It sends only to an idle session, and knows its
 * turn by the prompt's text. It goes past the connection, which would send it again after a loss.
 */
export async function runOrdinaryPrompt(
  attachment: Attachment,
  request: PromptRequest,
  prompt: RecordedPrompt,
  checkReady: () => Promise<void>,
): Promise<void> {
  for (let racesLost = 0; !prompt.isOver; racesLost++) {
    await Promise.race([attachment.connection.waitForIdle(), prompt.over]);
    await checkReady();
    try {
      if (!prompt.isOver) await sendOnce(attachment, request, prompt);
    } catch (error) {
      if (!hasCode(error, "session_busy") || error.mayHaveBeenDelivered || racesLost === MAX_RACES_LOST) throw error;
      await new Promise((resolve) => setTimeout(resolve, RACE_PAUSE_MS));
    }
  }
}

async function sendOnce(attachment: Attachment, request: PromptRequest, prompt: RecordedPrompt): Promise<void> {
  const { activeSessionId, connection } = attachment;
  const { client } = attachment.channel;
  const { text, images, approve } = request;
  const withdraw = prompt.cancel;
  let cancelled = false;
  let abortTimer: NodeJS.Timeout | undefined;
  const abort = (): Promise<void> => {
    clearTimeout(abortTimer);
    abortTimer = undefined;
    return connection.abort().catch(() => {});
  };
  const turn = new TurnFinder(text, (entry) => {
    prompt.admit();
    prompt.add(entry);
    if (abortTimer) void abort();
  });
  prompt.cancel = async () => {
    cancelled = true;
    if (turn.found) await abort();
    else abortTimer = setTimeout(abort, REFUSAL_WAIT_MS);
  };
  const unlisten = attachment.listen((event) => "record" in event && turn.onEvent(event.record));
  try {
    await client.call({ type: "prompt_and_wait", activeSessionId, message: text, images, approve, queueIfBusy: false });
    // Prime's answer can overtake the snapshot that stands in for events which it dropped.
    if (!turn.outcome) {
      const { messages } = await connection.call({ type: "get_messages", activeSessionId }).catch((error) => {
        prompt.admit();
        throw error;
      });
      attachment.catchUp({ messages, isStreaming: false });
    }
    turn.takeLastIfNotFound();
    prompt.end(turn.outcome ?? outcomeOf(undefined));
  } catch (error) {
    if (turn.found && turn.outcome?.status === "failed") prompt.end(turn.outcome);
    else if (hasCode(error, "prompt_cancelled") || (cancelled && hasCode(error, "session_busy"))) await withdraw();
    else throw error;
  } finally {
    prompt.cancel = withdraw;
    clearTimeout(abortTimer);
    unlisten();
  }
}

/** Picks one prompt's events out of a session's. */
class TurnFinder {
  found = false;
  /** The latest, as Prime may end a turn and then try again by itself. */
  outcome: TurnOutcome | undefined;
  #ours = false;
  /** The last turn with another text. It is ours if the daemon rewrote the prompt, as Prime does with a template. */
  #unmatchedTurn: LogEntry[] | undefined;

  constructor(
    readonly text: string,
    readonly take: (entry: LogEntry) => void,
  ) {}

  onEvent(entry: LogEntry): void {
    const { event } = entry;
    if (event.type === "turn_started") {
      this.#ours = !this.found && promptTextOf(event) === this.text;
      this.found ||= this.#ours;
      this.#unmatchedTurn = this.found ? undefined : [];
    }
    if (!this.#ours) this.#unmatchedTurn?.push(entry);
    else if (event.type === "turn_ended") this.outcome = event.outcome;
    else this.take(entry);
  }

  takeLastIfNotFound(): void {
    for (const entry of this.#unmatchedTurn ?? []) {
      if (entry.event.type === "turn_ended") this.outcome = entry.event.outcome;
      else this.take(entry);
    }
  }
}

function promptTextOf({ prompt }: LogEvent & { type: "turn_started" }): string {
  return prompt.map((part) => (part.type === "text" ? part.text : "")).join("");
}
