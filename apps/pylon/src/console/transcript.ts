import type * as sdk from "@holdfast/agent-connection";
import { blockText, type Fields, fieldsOf, label, listOf, shown, withToolUpdate } from "./agent-content.js";
import { cutIntoPieces } from "./pieces.js";
import type { Item, TextItem, ToolItem } from "./wire.js";

type Note = Omit<Extract<Item, { kind: "note" }>, "kind">;

/** Folds a session's events into rows. The same events always give the same rows, so a page can resume by index. */
export class Transcript {
  readonly items: Item[] = [];
  readonly #onChange: (index: number) => void;
  /** The running turn's rows that later events change. */
  #turn: { prompt?: number; plan?: number; tools: Map<unknown, number> } = { tools: new Map() };
  /** Text never joins a row before this one. */
  #turnStart = 0;

  constructor(onChange: (index: number) => void) {
    this.#onChange = onChange;
  }

  clear(): void {
    this.items.length = 0;
    this.#turnStart = 0;
    this.#turn = { tools: new Map() };
    this.#onChange(0);
  }

  /** Only a prompt that the daemon names has a phase. */
  startTurn(content: unknown, isNamed: boolean): void {
    const blocks = typeof content === "string" ? [{ type: "text", text: content }] : listOf(content);
    const isBrief = (block: Fields): boolean => Boolean(fieldsOf(block._meta)["holdfast/context"]);
    for (const brief of blocks.filter(isBrief))
      this.note({ tone: "mark", text: "Took over with a brief", detail: blockText(brief) });
    const own = blocks.filter((block) => !isBrief(block));
    const text = shown(
      own
        .filter(({ type }) => type === "text")
        .map(blockText)
        .join(""),
    );
    const attachments = own.filter(({ type }) => type !== "text").map(blockText);
    // A hook may report a turn without its prompt.
    const prompt =
      text === "" && attachments.length === 0
        ? undefined
        : this.#put({ kind: "user", text, attachments, phase: isNamed ? "delivered" : undefined });
    this.#turn = { prompt, tools: new Map() };
    this.#turnStart = this.items.length;
  }

  endTurn(outcome: sdk.TurnOutcome): void {
    const { prompt, tools } = this.#turn;
    const asked = this.items[prompt ?? -1];
    if (asked?.kind === "user" && asked.phase)
      this.#put({ ...asked, phase: outcome.status === "failed" ? "failed" : "completed" }, prompt);
    for (const index of tools.values()) {
      const tool = this.items[index] as ToolItem;
      if (tool.status === "pending" || tool.status === "in_progress")
        this.#put({ ...tool, status: "unfinished" }, index);
    }
    this.#turn = { tools };
    this.noteOutcome(outcome);
  }

  noteOutcome(outcome: sdk.TurnOutcome): void {
    if (outcome.status === "cancelled") this.note({ tone: "plain", text: "A waiting prompt was withdrawn" });
    else if (outcome.status === "failed") {
      const what = outcome.mayHaveBeenDelivered ? "The turn failed" : "A prompt was not delivered";
      this.note({ tone: "error", text: `${what}: ${outcome.failure.detail || outcome.failure.code}` });
    } else if (outcome.endedByDenial) this.note({ tone: "plain", text: "The agent stopped at a denied permission" });
    else if (outcome.stopReason === "cancelled") this.note({ tone: "plain", text: "The turn was cancelled" });
    else if (outcome.stopReason !== "end_turn")
      this.note({ tone: "error", text: `The agent stopped early: ${outcome.stopReason}` });
  }

  update(update: Fields): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        this.#addText("text", blockText(update.content));
        break;
      case "agent_thought_chunk":
        this.#addText("thought", blockText(update.content));
        break;
      case "tool_call":
      case "tool_call_update": {
        const index = this.#turn.tools.get(update.toolCallId);
        this.#turn.tools.set(update.toolCallId, this.#put(withToolUpdate(this.tool(update.toolCallId), update), index));
        break;
      }
      case "plan": {
        const entries = listOf(update.entries).map(({ content, status }) => ({
          text: label(content),
          status: label(status),
        }));
        this.#turn.plan = this.#put({ kind: "plan", entries }, this.#turn.plan);
      }
    }
  }

  tool(toolCallId: unknown): ToolItem | undefined {
    return this.items[this.#turn.tools.get(toolCallId) ?? -1] as ToolItem | undefined;
  }

  note({ tone, text, detail }: Note): void {
    this.#put({ kind: "note", tone, text: shown(text), detail: detail && shown(detail) });
  }

  #addText(kind: TextItem["kind"], text: string): void {
    if (text === "") return;
    const last = this.items.at(-1);
    const goesOn = last?.kind === kind && this.items.length > this.#turnStart;
    let index = this.items.length - Number(goesOn);
    for (const piece of cutIntoPieces(goesOn ? { ...last, text: last.text + text } : { kind, text }))
      this.#put(piece, index++);
  }

  #put(item: Item, index: number = this.items.length): number {
    this.items[index] = item;
    this.#onChange(index);
    return index;
  }
}
