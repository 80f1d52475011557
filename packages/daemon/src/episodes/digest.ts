import type { Checkpoint, Handover } from "@holdfast/protocol";
import {
  type Ending,
  type EventItem,
  type FilesNote,
  filesNote,
  type PlanItem,
  type PromptItem,
  type QuestionItem,
  type TextItem,
  type ToolItem,
  type TranscriptItem,
} from "@holdfast/transcript";
import { readTranscript } from "../sessions/read-transcript.js";
import type { Session } from "../sessions/session.js";

/** A brief goes into a prompt, so each part of it has a bound. */
export const BRIEF_LIMITS = {
  prompts: 10,
  promptChars: 4000,
  answerChars: 12_000,
  planEntries: 100,
  checkpoints: 20,
  files: 200,
  tools: 20,
  changes: 10,
  changeLines: 20,
} as const;

/** How the note of a checkpoint that a hook made begins. */
export const COMPACTION_NOTE = "Before compaction";

const WRITING_KINDS: readonly unknown[] = ["edit", "delete", "move"];

/** What a handover needs of a transcript, gathered in flat memory. */
export class Digest {
  /** The first prompt, then the latest. */
  readonly prompts: string[] = [];
  promptCount = 0;
  /** The latest prompts that were lost before they reached the agent, since the last one that did. */
  readonly undelivered: string[] = [];
  /** The end of the latest turn's text, of the turns that had any. */
  answer = "";
  /** How the latest turn ended, or `running`. */
  lastTurn: Ending | "running" | undefined;
  /** The latest turn's last tools, by their keys. */
  readonly tools: Map<string, Pick<ToolItem, "title" | "command" | "status" | "exitCode">> = new Map();
  /** The latest forms that the user filled in, and the questions that still wait, by their keys. */
  readonly questions: Map<string, string> = new Map();
  plan: PlanItem["entries"] = [];
  readonly checkpoints: (Checkpoint & { at: string })[] = [];
  readonly files: Set<string> = new Set();
  /** The latest turns that changed files, and the undos, merges and discards among them. */
  readonly changes: Pick<FilesNote, "text" | "lines">[] = [];
  /** The brief that this session itself was begun with. */
  inherited: string | undefined;
  lastHandover: { handover: Handover; isCurrent: boolean } | undefined;
  #answerIsOld = false;
  #unstarted = "";

  take(item: TranscriptItem): void {
    if (this.lastHandover && isNews(item)) this.lastHandover.isCurrent = false;
    if (item.type === "outcome" || item.type === "event") this.#takeChanges(filesNote(item));
    if (item.type === "prompt") this.#takePrompt(item);
    else if (item.type === "steer") this.#addPrompt(item.text.slice(0, BRIEF_LIMITS.promptChars + 1));
    else if (item.type === "message") this.#takeMessage(item);
    else if (item.type === "tool") this.#takeTool(item);
    else if (item.type === "question") this.#takeQuestion(item);
    else if (item.type === "event") this.#takeEvent(item);
    else if (item.type === "plan") {
      const entries = item.text ? [{ text: item.text, status: "pending" }] : item.entries;
      this.plan = entries.slice(0, BRIEF_LIMITS.planEntries);
    } else if (item.type === "outcome") {
      if (item.started) this.lastTurn = item.ending;
      else if (item.ending !== "withdrawn" && item.turn !== null) this.undelivered.push(this.#unstarted);
      if (this.undelivered.length > BRIEF_LIMITS.prompts) this.undelivered.shift();
    }
  }

  #takeChanges(note: FilesNote | undefined): void {
    if (!note || note.topic === "worktree" || note.topic === "set-up") return;
    const lines = note.lines.slice(0, BRIEF_LIMITS.changeLines);
    if (lines.length < note.lines.length) lines.push("and more");
    if (this.changes.push({ text: note.text, lines }) > BRIEF_LIMITS.changes) this.changes.shift();
  }

  #takePrompt({ text, brief, started }: PromptItem): void {
    // One character more shows that it was cut.
    const asked = text.slice(0, BRIEF_LIMITS.promptChars + 1);
    if (!started) {
      this.#unstarted = asked;
      return;
    }
    this.inherited = brief ?? this.inherited;
    this.lastTurn = "running";
    this.#answerIsOld = true;
    this.tools.clear();
    this.undelivered.length = 0;
    if (asked !== "") this.#addPrompt(asked);
  }

  #addPrompt(asked: string): void {
    this.promptCount++;
    if (this.prompts.push(asked) > BRIEF_LIMITS.prompts) this.prompts.splice(1, 1);
  }

  #takeMessage({ text, added, continues }: TextItem): void {
    if (added === "") return;
    const isNewMessage = added === text && !continues;
    if (this.#answerIsOld || this.answer === "") this.answer = added;
    else this.answer = isNewMessage ? `${this.answer.trimEnd()}\n\n${added}` : this.answer + added;
    this.#answerIsOld = false;
    if (this.answer.length > 2 * BRIEF_LIMITS.answerChars)
      this.answer = this.answer.slice(-BRIEF_LIMITS.answerChars - 1);
  }

  #takeTool({ key, title, command, status, exitCode, kind, paths, diffs }: ToolItem): void {
    this.tools.set(key, { title, command, status, exitCode });
    if (this.tools.size > BRIEF_LIMITS.tools) this.tools.delete(this.tools.keys().next().value as string);
    for (const path of WRITING_KINDS.includes(kind) ? paths : diffs.map((diff) => diff.path)) {
      if (this.files.size <= BRIEF_LIMITS.files) this.files.add(path);
    }
  }

  #takeQuestion({ key, title, fields, answer }: QuestionItem): void {
    const words = answer ? fields && answer.summary : "Not answered yet";
    if (words) this.questions.set(key, `${title} (${words})`);
    else this.questions.delete(key);
    if (this.questions.size > BRIEF_LIMITS.tools) this.questions.delete(this.questions.keys().next().value as string);
  }

  #takeEvent({ event, at = "" }: EventItem): void {
    if (event.type === "handover") {
      this.lastHandover = { handover: { note: event.note, brief: event.brief }, isCurrent: true };
    } else if (event.type === "checkpoint" && this.checkpoints.push({ ...event, at }) > BRIEF_LIMITS.checkpoints) {
      // Gemini CLI announces a compaction whenever it considers one, so these go before any of the user's.
      const automatic = this.checkpoints.findIndex(({ note }) => note?.startsWith(COMPACTION_NOTE));
      this.checkpoints.splice(Math.max(automatic, 0), 1);
    }
  }
}

/** A change of state, and the end that it puts to a text, outdate no brief. */
function isNews(item: TranscriptItem): boolean {
  return item.type === "event" ? item.event.type !== "state_changed" : !("added" in item && item.added === "");
}

export async function readDigest(session: Session): Promise<Digest> {
  const digest = new Digest();
  await readTranscript(session, (item) => digest.take(item));
  return digest;
}
