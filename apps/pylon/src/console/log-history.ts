import type * as sdk from "@holdfast/agent-connection";
import { fieldsOf, label } from "./agent-content.js";
import type { Daemon } from "./daemon.js";
import type { Transcript } from "./transcript.js";

const STATE_NOTES: Partial<Record<sdk.SessionStateName, string>> = {
  lost: "The agent was lost",
  blocked: "The session was blocked",
  parked: "Parked",
  closed: "Closed",
};

/** Fills a transcript from the session's log. It only ever reads on from its cursor, so it has no gap or repeat. */
export class LogHistory {
  readonly #daemon: Daemon;
  readonly #sessionId: string;
  readonly #transcript: Transcript;
  #cursor: sdk.EventCursor | undefined;
  #turn: { correlationId: string | undefined } | undefined;
  readonly #questions = new Map<string, string>();

  constructor(daemon: Daemon, sessionId: string, transcript: Transcript) {
    this.#daemon = daemon;
    this.#sessionId = sessionId;
    this.#transcript = transcript;
  }

  /** Reads to the log's end, or until it is no longer wanted. The daemon reads each page while the last is folded. */
  async readOn(isWanted: () => boolean): Promise<void> {
    let next: Promise<sdk.ResultOf<"read_log">> | undefined = this.#readPage();
    while (next) {
      const { records, cursor, head }: sdk.ResultOf<"read_log"> = await next;
      if (!isWanted()) return;
      this.#cursor = cursor;
      next = cursor.sequence < head.sequence ? this.#readPage() : undefined;
      // If the fold throws, nobody waits for it.
      next?.catch(() => {});
      for (const record of records) this.#take(record);
    }
  }

  #readPage(): Promise<sdk.ResultOf<"read_log">> {
    return this.#daemon.call({ type: "read_log", activeSessionId: this.#sessionId, after: this.#cursor });
  }

  #take({ event, correlationId }: sdk.LogRecord): void {
    const transcript = this.#transcript;
    switch (event.type) {
      case "acp_updates":
        for (const update of event.updates) transcript.update(fieldsOf(update));
        break;
      case "turn_started":
        this.#turn = { correlationId };
        transcript.startTurn(event.prompt, correlationId !== undefined);
        break;
      case "turn_ended": {
        // A waiting prompt can end while another's turn runs.
        const { outcome } = event;
        const ran = outcome.status === "completed" || (outcome.status === "failed" && outcome.mayHaveBeenDelivered);
        if (ran && this.#turn?.correlationId === correlationId) transcript.endTurn(outcome);
        else transcript.noteOutcome(outcome);
        break;
      }
      case "permission_requested": {
        const { requestId, toolCall } = event.request;
        this.#questions.set(
          requestId,
          label(toolCall.title ?? transcript.tool(toolCall.toolCallId)?.title ?? "a tool"),
        );
        break;
      }
      case "permission_resolved": {
        const verb = { allowed: "Allowed", denied: "Denied", cancelled: "No longer asked" }[event.decision];
        const by = event.by === "policy" ? " by the policy" : "";
        transcript.note({ tone: "plain", text: `${verb}${by}: ${this.#questions.get(event.requestId)}` });
        this.#questions.delete(event.requestId);
        break;
      }
      case "state_changed": {
        const text = STATE_NOTES[event.state];
        if (text) transcript.note({ tone: "break", text });
        else if (event.state !== "starting" && event.restore) {
          const doubt =
            event.restore === "unverified" ? ", with no sign that the agent remembers what came before" : "";
          transcript.note({ tone: "break", text: `Restored${doubt}` });
        }
        break;
      }
      case "conversation_replaced":
        transcript.note({ tone: "break", text: "Fresh start: the agent remembers nothing above this line" });
        break;
      case "option_changed":
        if (event.failure) transcript.note({ tone: "error", text: event.failure.detail });
        else transcript.note({ tone: "plain", text: `${event.key}: ${event.value || "the agent's default"}` });
        break;
      case "checkpoint":
        transcript.note({ tone: "mark", text: titled("Checkpoint", event.note), detail: gitText(event.git) });
        break;
      case "handover":
        transcript.note({ tone: "mark", text: titled("Handover", event.note), detail: event.brief });
    }
  }
}

function titled(title: string, note: string | null): string {
  return note ? `${title}: ${note}` : title;
}

function gitText(git: sdk.GitState | null): string | undefined {
  if (!git) return undefined;
  const place = `${git.branch ?? "Detached"} at ${git.head?.slice(0, 12) ?? "no commit"}, changed files: ${git.changedCount}`;
  return [place, ...git.changed.map(({ status, path }) => `${status} ${path}`)].join("\n");
}
