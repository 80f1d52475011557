import type { QuestionItem, TextItem, Tool, TranscriptItem } from "@holdfast/transcript";
import { MAX_SCANNED_LENGTH, MarkdownBlocks } from "./markdown-blocks.js";

/** Past this many, items are printed wherever the text stands. */
const MAX_HELD_ITEMS = 1000;

export interface PrintOptions {
  /** The session's agent is the shell: its text is a program's output, and its one tool is the prompt itself. */
  isShell: boolean;
  /** What an item that comes in mid-message must not split. A live view shows it as soon as it can. */
  keepsWhole: "code blocks" | "messages";
}

/** Puts items in order for a view that cannot take back what it has printed, and drops those that would repeat. */
export class PrintQueue {
  readonly #options: PrintOptions;
  readonly #held = new Map<string, TranscriptItem>();
  /** What was last printed of each open plan, and of each kind of state. */
  readonly #printed = new Map<string, string>();
  /** The keys of the turn's tools that began with a question. */
  readonly #askedTools = new Set<string>();
  #text: TextItem | undefined;
  #blocks = new MarkdownBlocks();
  #line = "";

  constructor(options: PrintOptions) {
    this.#options = options;
  }

  /** Gives the items to print now. A text `continues` unless it is the first piece of a message. */
  take(given: TranscriptItem): TranscriptItem[] {
    if ("added" in given) return this.#takeText(given);
    const item = this.#printable(given);
    if (!item) return [];
    if (item.type === "attachment" && item.of === this.#text?.type) return [item];
    // A page of history has a long text's pieces as done, with what came meanwhile between them.
    const mayGoOn =
      this.#text?.done === false || (item.turn !== null && /^(event|notice|steer|state)$/.test(item.type));
    if (!mayGoOn) return [...this.flush(), item];
    this.#held.set(item.key, item);
    return this.#release();
  }

  /** Gives all that is held back. */
  flush(): TranscriptItem[] {
    this.#text = undefined;
    return this.#release();
  }

  #takeText(item: TextItem): TranscriptItem[] {
    const continues = item.continues || item.added.length < item.text.length;
    const before = continues ? [] : this.flush();
    if (!this.#text) [this.#blocks, this.#line] = [new MarkdownBlocks(), ""];
    this.#text = item;
    if (item.added === "") return before;
    if (this.#options.keepsWhole === "code blocks" && !this.#options.isShell) this.#scan(item.added);
    return [...before, { ...item, continues }, ...this.#release()];
  }

  #scan(added: string): void {
    const lines = (this.#line + added).split(/\r?\n/);
    this.#line = (lines.pop() as string).slice(0, MAX_SCANNED_LENGTH);
    for (const line of lines) this.#blocks.take(line);
  }

  #release(): TranscriptItem[] {
    if (this.#held.size === 0 || (this.#mustWait() && this.#held.size < MAX_HELD_ITEMS)) return [];
    const items = [...this.#held.values()];
    this.#held.clear();
    return items;
  }

  #mustWait(): boolean {
    if (!this.#text) return false;
    if (this.#options.keepsWhole === "messages") return true;
    return this.#blocks.closingFence !== undefined || /^\s*(`+$|```|~+$|~~~)/.test(this.#line);
  }

  #printable(item: TranscriptItem): TranscriptItem | undefined {
    if (item.type === "tool" && this.#options.isShell) {
      return item.status === "failed" ? { ...item, command: undefined, input: undefined, output: "" } : undefined;
    }
    if (item.type === "question") this.#askedTools.add(toolKeyOf(item));
    if (item.type === "outcome" && item.started) this.#askedTools.clear();
    if (item.type === "tool") return this.#askedTools.has(item.key) && isOnlyTitle(item) ? undefined : item;
    // Commands, options and usage have no words: they are the session's status.
    if (item.type === "state") return item.text && this.#isNew(item.update.sessionUpdate, item.text) ? item : undefined;
    if (item.type !== "plan") return item;
    const isEmpty = item.entries.length === 0 && !item.text;
    // A page of history has only a plan's last version.
    const wasRemoved = isEmpty && item.done && !this.#printed.has(item.key);
    const isNew = wasRemoved || this.#isNew(item.key, isEmpty ? "" : JSON.stringify([item.entries, item.text]));
    if (item.done) this.#printed.delete(item.key);
    return isNew ? item : undefined;
  }

  #isNew(key: string, content: string): boolean {
    const before = this.#printed.get(key) ?? "";
    this.#printed.set(key, content);
    return content !== before;
  }
}

/** The key that a question's tool has if the question was the first word of it. */
export function toolKeyOf({ key }: QuestionItem): string {
  return String(Math.floor(Number(key)));
}

/** A tool that never reported back, and has nothing to show that its question did not. */
function isOnlyTitle({ status, input, paths, output }: Tool): boolean {
  return status === "unfinished" && input === undefined && paths.length === 0 && output === "";
}
