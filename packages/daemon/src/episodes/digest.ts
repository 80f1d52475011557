import { type Checkpoint, type Handover, isRecord, type LogEvent, type TurnOutcome } from "@holdfast/protocol";
import { readEvents } from "../sessions/read-events.js";
import type { Session } from "../sessions/session.js";

/** A brief goes into a prompt, so each part of it has a bound. */
export const BRIEF_LIMITS = {
  prompts: 10,
  promptChars: 4000,
  answerChars: 12_000,
  planEntries: 100,
  checkpoints: 20,
  files: 200,
} as const;

/** How the note of a checkpoint that a hook made begins. */
export const COMPACTION_NOTE = "Before compaction";

const WRITING_KINDS: readonly unknown[] = ["edit", "delete", "move"];

/** What a handover needs of a log, gathered in flat memory. */
export class Digest {
  /** The first prompt, then the latest. */
  readonly prompts: string[] = [];
  promptCount = 0;
  /** The end of the latest turn's text, of the turns that had any. */
  answer = "";
  /** How the latest turn ended, or `running`. */
  lastTurn: TurnOutcome | "running" | undefined;
  plan: { content: string; status: unknown }[] = [];
  readonly checkpoints: (Checkpoint & { at: string })[] = [];
  readonly files: Set<string> = new Set();
  /** The brief that this session itself was begun with. */
  inherited: string | undefined;
  lastHandover: { handover: Handover; isCurrent: boolean } | undefined;
  #answerIsOld = false;
  /** A tool's kind and its files may come in different updates. */
  readonly #writingTools = new Set<unknown>();

  take(event: LogEvent, at: string): void {
    if (this.lastHandover && event.type !== "state_changed") this.lastHandover.isCurrent = false;
    if (event.type === "turn_started") this.#startTurn(event);
    else if (event.type === "turn_ended" && wasDelivered(event.outcome)) this.lastTurn = event.outcome;
    else if (event.type === "acp_updates") for (const update of event.updates) this.#takeUpdate(update);
    else if (event.type === "handover")
      this.lastHandover = { handover: { note: event.note, brief: event.brief }, isCurrent: true };
    else if (event.type === "checkpoint" && this.checkpoints.push({ ...event, at }) > BRIEF_LIMITS.checkpoints) {
      // Gemini CLI announces a compaction whenever it considers one, so these go before any of the user's.
      const automatic = this.checkpoints.findIndex(({ note }) => note?.startsWith(COMPACTION_NOTE));
      this.checkpoints.splice(Math.max(automatic, 0), 1);
    }
  }

  #startTurn({ prompt }: LogEvent & { type: "turn_started" }): void {
    let asked = "";
    for (const block of prompt) {
      if (block.type !== "text") continue;
      if (block._meta?.["holdfast/context"]) this.inherited = block.text;
      else asked += block.text;
    }
    this.lastTurn = "running";
    this.#answerIsOld = true;
    this.#writingTools.clear();
    if (asked === "") return;
    this.promptCount++;
    // One character more shows that it was cut.
    if (this.prompts.push(asked.slice(0, BRIEF_LIMITS.promptChars + 1)) > BRIEF_LIMITS.prompts)
      this.prompts.splice(1, 1);
  }

  /** Only an update's kind was checked when it was logged. */
  #takeUpdate({ sessionUpdate, content, entries, toolCallId, kind, locations }: Record<string, unknown>): void {
    if (sessionUpdate === "agent_message_chunk" && isRecord(content) && typeof content.text === "string") {
      this.answer = this.#answerIsOld ? content.text : this.answer + content.text;
      this.#answerIsOld = false;
      if (this.answer.length > 2 * BRIEF_LIMITS.answerChars)
        this.answer = this.answer.slice(-BRIEF_LIMITS.answerChars - 1);
    } else if (sessionUpdate === "plan") {
      this.plan = recordsIn(entries)
        .flatMap(({ content, status }) => (typeof content === "string" ? { content, status } : []))
        .slice(0, BRIEF_LIMITS.planEntries);
    } else if (sessionUpdate === "tool_call" || sessionUpdate === "tool_call_update") {
      if (WRITING_KINDS.includes(kind)) this.#writingTools.add(toolCallId);
      const diffs = recordsIn(content).filter(({ type }) => type === "diff");
      for (const { path } of [...diffs, ...(this.#writingTools.has(toolCallId) ? recordsIn(locations) : [])]) {
        if (typeof path === "string" && this.files.size <= BRIEF_LIMITS.files) this.files.add(path);
      }
    }
  }
}

export async function readDigest(session: Session): Promise<Digest> {
  const digest = new Digest();
  await readEvents(session, session.head.sequence, (event, { at }) => digest.take(event, at));
  return digest;
}

function wasDelivered(outcome: TurnOutcome): boolean {
  return outcome.status === "completed" || (outcome.status === "failed" && outcome.mayHaveBeenDelivered);
}

function recordsIn(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}
