import type { Ending, PromptItem, QuestionItem, TextItem, ToolItem, TranscriptItem } from "@holdfast/transcript";
import { cutIntoPieces } from "./pieces.js";
import { renderItem } from "./render.js";
import { RowList } from "./row-list.js";
import type { Row, TextRow } from "./wire.js";

/** The last row of a text, which may span several items. */
interface TextTail {
  row: TextRow;
}

export function isText(item: TranscriptItem): item is TextItem {
  return item.type === "message" || item.type === "thought" || item.type === "aside";
}

/** The rows of the items that have been loaded: one for an item, and several for a long text. */
export class TranscriptRows {
  readonly list: RowList = new RowList();
  /** The questions that have no answer, by their request's id. */
  readonly openQuestions: Map<string, QuestionItem> = new Map();
  /** The tools that have not ended, by their call's id. */
  readonly openTools: Map<string, ToolItem> = new Map();
  readonly #onChange: (row: Row) => void;
  readonly #runningPrompts = new Map<string, PromptItem>();
  readonly #endings = new Map<string | null, Ending>();
  /** For each text item, where its text goes and how much of it is there. */
  readonly #texts = new Map<string, { tail: TextTail; length: number }>();
  #lastText: TextTail | undefined;

  constructor(onChange: (row: Row) => void) {
    this.#onChange = onChange;
  }

  /** Takes items from before all others. They hold the start of each text that they have a part of. */
  prepend(items: readonly TranscriptItem[]): void {
    const [hadNoText, lastText] = [this.#texts.size === 0, this.#lastText];
    this.#lastText = undefined;
    for (const item of items) this.put(item);
    if (!hadNoText) this.#lastText = lastText;
  }

  /** Takes a new item, or a later version of one. */
  put(item: TranscriptItem): void {
    if (isText(item)) {
      this.#putText(item);
      return;
    }
    if (item.type === "attachment") this.#lastText = undefined;
    else if (item.type === "question") keepWhileOpen(this.openQuestions, item.request.requestId, item);
    else if (item.type === "tool") keepWhileOpen(this.openTools, item.toolCallId, item);
    else if (item.type === "prompt" && !this.#endings.has(item.turn)) this.#runningPrompts.set(item.key, item);
    else if (item.type === "outcome" && item.turn !== null) {
      this.#endings.set(item.turn, item.ending);
      const prompt = this.#runningPrompts.get(item.turn);
      this.#runningPrompts.delete(item.turn);
      if (prompt) this.put(prompt);
    }
    const content = renderItem(item, this.#endings.get(item.turn));
    if (content) this.putRow({ ...content, key: item.key });
  }

  putRow(row: Row): void {
    this.list.put(row);
    this.#onChange(row);
  }

  #putText({ key, type, label, text, continues }: TextItem): void {
    let known = this.#texts.get(key);
    if (!known) {
      const kind = type === "message" ? "text" : type;
      const joined = continues && this.#lastText?.row.kind === kind ? this.#lastText : undefined;
      this.#lastText = joined ?? { row: { key, piece: 0, kind, label, text: "" } };
      known = { tail: this.#lastText, length: 0 };
      this.#texts.set(key, known);
    }
    const { tail, length } = known;
    if (text.length <= length) return;
    known.length = text.length;
    for (const row of cutIntoPieces({ ...tail.row, text: tail.row.text + text.slice(length) })) {
      tail.row = row;
      this.putRow(row);
    }
  }
}

function keepWhileOpen<Item extends TranscriptItem>(open: Map<string, Item>, id: string, item: Item): void {
  if (!item.done) open.set(id, item);
  else if (open.get(id)?.key === item.key) open.delete(id);
}
