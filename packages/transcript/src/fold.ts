import type { ContentBlock, EventCursor, LogEvent, SessionUpdate, ToolCallUpdate } from "@holdfast/protocol";
import { contentLabel } from "./content.js";
import type { ItemBase, PlanItem, QuestionItem, TextItem, ToolItem, TranscriptItem } from "./items.js";
import { readAnswer, readQuestion } from "./questions.js";
import { mergeTerminal, mergeToolCall, readTool, type Terminal, type Tool } from "./tools.js";
import { endingOf, readPrompt } from "./turns.js";
import { PLAN_KINDS, readNotice, readPlan, STATE_KINDS, stateText, TEXT_KINDS } from "./updates.js";
import { asText, type Fields, fieldsOf, textOr } from "./values.js";

/** A text that has reached this length goes on in another item, so that open state stays small. */
const MAX_TEXT_CHARS = 64 * 1024;
/** Agents update tools that they have ended, so this many of a turn's latest are remembered. */
const REMEMBERED_TOOLS = 32;

/** A log's record, or one of a turn's events. A daemon that has no log gives no cursor or time. */
export interface TranscriptInput {
  event: LogEvent;
  cursor?: EventCursor;
  at?: string;
  correlationId?: string;
}

type Draft<Item> = Item extends unknown ? Omit<Item, "cursor"> : never;
type Event<Type extends LogEvent["type"]> = Extract<LogEvent, { type: Type }>;

interface OpenTool {
  item: Draft<ToolItem>;
  call: ToolCallUpdate;
  /** The call as its updates alone have it. A request adds to that, and never to an earlier request. */
  announced: ToolCallUpdate | undefined;
  terminal: Terminal | undefined;
  /** How its last request was answered. */
  answer?: "allowed" | "refused";
}

/**
 * Folds a session's log into items. It keeps only what is still open, and only a question stays open into the next turn.
 * So a fold that begins at any `turn_started` gives the same items from there on as one that began at the start.
 */
export class TranscriptFold {
  #record: TranscriptInput | undefined;
  #sequence = 0;
  #changed: TranscriptItem[] = [];
  #lastCursor = { sequence: 0, index: 0 };
  #turn: string | null = null;
  /** The rest of the prompt, while the agent may still be echoing it. */
  #unechoed = "";
  #text: { item: Draft<TextItem>; messageId: unknown; lastSequence: number } | undefined;
  /** The text that an attachment interrupted. */
  #interrupted: TextItem["type"] | undefined;
  readonly #openTools = new Map<string, OpenTool>();
  readonly #endedTools = new Map<string, OpenTool>();
  readonly #stateTexts = new Map<unknown, string>();
  readonly #plans = new Map<string, Draft<PlanItem>>();
  readonly #questions = new Map<string, Draft<QuestionItem>>();
  #turns: number | undefined;

  /** With `turnsBefore`, the count of turns that had started before its first record, it numbers the prompts. */
  constructor({ turnsBefore }: { turnsBefore?: number } = {}) {
    this.#turns = turnsBefore;
  }

  /** Takes the next record, and gives the items that it began or changed, in order. */
  take(record: TranscriptInput): TranscriptItem[] {
    const { event, cursor } = record;
    const count = event.type === "acp_updates" ? event.updates.length : 1;
    this.#record = record;
    if (cursor) this.#sequence = cursor.sequence - count;
    if (event.type === "acp_updates") {
      for (const update of event.updates) {
        this.#sequence++;
        this.#takeUpdate(fieldsOf(update));
      }
      this.#flushText();
    } else {
      this.#sequence++;
      this.#takeEvent(event);
    }
    this.#record = undefined;
    return this.#changed.splice(0);
  }

  #takeEvent(event: Exclude<LogEvent, { type: "acp_updates" }>): void {
    switch (event.type) {
      case "turn_started":
        this.#startTurn(event);
        break;
      case "turn_ended":
        this.#endTurn(event);
        break;
      case "steer_sent":
        this.#steer(event);
        break;
      case "permission_requested":
        this.#ask(event);
        break;
      case "permission_resolved":
        this.#answer(event);
        break;
      case "state_changed":
      case "conversation_replaced":
        if (this.#turn === null) this.#endOpenItems();
        this.#emit({ ...this.#begin(true), type: "event", event });
        break;
      case "option_changed":
        if (this.#isNews(event)) this.#emit({ ...this.#begin(true), type: "event", event });
        break;
      case "setup_output":
        this.#takeChunk({ type: "aside", label: "set-up" }, { content: { type: "text", text: event.text } });
        this.#flushText();
        break;
      case "setup_ended":
        this.#endText();
        this.#emit({ ...this.#begin(true), type: "event", event });
        break;
      case "worktree_created":
      case "setup_started":
      case "worktree_merge":
      case "worktree_discard":
      case "turn_undone":
      case "steer_ended":
      case "rules_changed":
      case "policy_narrowed":
      case "checkpoint":
      case "handover":
        this.#emit({ ...this.#begin(true), type: "event", event });
    }
  }

  #takeUpdate(update: Fields): void {
    const kind = update.sessionUpdate;
    const textKind = TEXT_KINDS.get(kind);
    if (textKind) this.#takeChunk(textKind, update);
    else if (kind === "tool_call" || kind === "tool_call_update") this.#takeTool(update, "update");
    else if (PLAN_KINDS.has(kind)) this.#takePlan(update);
    else if (STATE_KINDS.has(kind)) this.#takeState(update);
    else this.#emit({ ...this.#begin(true), type: "notice", ...readNotice(update) });
  }

  /** Some agents also announce a mode that they were told to take, before their answer or after it. */
  #isNews({ key, value, failure }: Event<"option_changed">): boolean {
    if (key !== "mode" || failure) return true;
    const words = stateText({ sessionUpdate: "current_mode_update", currentModeId: value }) ?? "";
    const isNews = words !== this.#stateTexts.get("current_mode_update");
    this.#stateTexts.set("current_mode_update", words);
    return isNews;
  }

  /** Agents repeat what has not changed, and a person needs to read it only once in a turn. */
  #takeState(update: Fields): void {
    const words = stateText(update);
    const text = words === this.#stateTexts.get(update.sessionUpdate) ? undefined : words;
    if (text) this.#stateTexts.set(update.sessionUpdate, text);
    this.#emit({ ...this.#begin(true), type: "state", update: update as SessionUpdate, text });
  }

  // Turns

  #startTurn({ prompt: content, policyWarning, limitWarning }: Event<"turn_started">): void {
    this.#endOpenItems();
    this.#endedTools.clear();
    this.#stateTexts.clear();
    this.#turn = String(this.#sequence);
    this.#unechoed = content.map(contentLabel).join("");
    this.#emit({
      ...this.#begin(true),
      type: "prompt",
      ...(this.#turns !== undefined && { number: ++this.#turns }),
      ...readPrompt(content),
      ...(policyWarning && { policyWarning }),
      ...(limitWarning && { limitWarning }),
      started: true,
    });
  }

  #steer({ steerId, prompt }: Event<"steer_sent">): void {
    const { text } = readPrompt(prompt);
    this.#endUnnamedText();
    this.#unechoed = text;
    this.#emit({ ...this.#begin(true), type: "steer", steerId, text });
  }

  #endTurn({ outcome, prompt }: Event<"turn_ended">): void {
    const ending = endingOf(outcome);
    if (prompt || ending === "withdrawn" || ending === "undelivered") {
      // A waiting prompt can end while another's turn runs.
      const turn = prompt ? String(this.#sequence) : null;
      if (prompt) this.#emit({ ...this.#begin(true), turn, type: "prompt", ...readPrompt(prompt), started: false });
      this.#emit({ ...this.#begin(true, "second"), turn, type: "outcome", ending, outcome, started: false });
      return;
    }
    this.#endOpenItems();
    this.#emit({ ...this.#begin(true), type: "outcome", ending, outcome, started: true });
    this.#turn = null;
    this.#unechoed = "";
  }

  #endOpenItems(): void {
    this.#endText();
    for (const tool of [...this.#openTools.values()]) this.#abandon(tool);
    for (const plan of this.#plans.values()) this.#emit({ ...plan, done: true });
    this.#plans.clear();
  }

  // Text

  #takeChunk(kind: Pick<TextItem, "type" | "label">, { content, messageId }: Fields): void {
    const block = fieldsOf(content);
    const text = (block.type === "text" ? textOr(block.text) : undefined) ?? contentLabel(content);
    if (text === "") return;
    if (kind.label === "user" && this.#unechoed.startsWith(text)) {
      this.#unechoed = this.#unechoed.slice(text.length);
      return;
    }
    let open = this.#text;
    const isSameMessage =
      open?.item.type === kind.type &&
      open.item.label === kind.label &&
      (messageId == null || open.messageId == null || messageId === open.messageId);
    const continues = isSameMessage || this.#interrupted === kind.type;
    if (block.type !== "text") {
      this.#endText();
      this.#emit({
        ...this.#begin(true),
        type: "attachment",
        of: kind.type,
        content: block as ContentBlock,
        label: text,
      });
      if (continues) this.#interrupted = kind.type;
      return;
    }
    if (!open || !isSameMessage || open.item.text.length >= MAX_TEXT_CHARS) {
      this.#endText();
      open = { item: { ...this.#begin(false), ...kind, text: "", added: "", continues }, messageId, lastSequence: 0 };
      this.#text = open;
    }
    open.item.text += text;
    open.item.added += text;
    open.messageId ??= messageId;
    open.lastSequence = this.#sequence;
  }

  /** Gives the chunks since the last version as one. */
  #flushText(): void {
    const open = this.#text;
    if (!open?.item.added) return;
    this.#push(open.item, open.lastSequence);
    open.item.added = "";
  }

  #endText(): void {
    if (this.#text) this.#push({ ...this.#text.item, done: true }, this.#sequence);
    this.#text = this.#interrupted = undefined;
  }

  /** Work in the background can end in mid-sentence, so it ends only a message that no id holds together. */
  #endUnnamedText(): void {
    if (this.#text?.messageId == null) this.#endText();
  }

  // Tools, plans and questions

  #takeTool(update: Fields, source: "update" | "request"): ToolCallUpdate {
    const id = asText(update.toolCallId);
    const isStart = update.sessionUpdate === "tool_call";
    const open = this.#openTools.get(id);
    if (open && isAnotherCall(open, update, source)) this.#abandon(open);
    // Some agents give every call the same id, so a start or a request never revives a tool that has ended.
    const isNew = isStart || (source === "request" && !hasOnlyId(update));
    const ended = isNew || this.#openTools.has(id) ? undefined : this.#endedTools.get(id);
    const known = this.#openTools.get(id) ?? ended;
    const call = mergeToolCall(known?.call, update as ToolCallUpdate, source);
    const terminal = source === "update" ? mergeTerminal(known?.terminal, update) : known?.terminal;
    const tool = readTool(call, terminal);
    const hasEnded = tool.status === "completed" || tool.status === "failed";
    if (!known) {
      const isBare = !isStart && source === "update" && tool.title === id;
      // A bare update is the echo of a tool that is no longer remembered, and matters only if it has news.
      if (isBare && tool.status === "pending" && tool.output === "" && tool.diffs.length === 0) return call;
      if (isBare) this.#endUnnamedText();
      else this.#endText();
      if (isBare) call.title = tool.title = "Unnamed tool";
    } else if (hasEnded && !ended) this.#endUnnamedText();

    const status = ended && !hasEnded ? ended.item.status : tool.status;
    const done = hasEnded || ended !== undefined;
    const item: Draft<ToolItem> = { ...(known?.item ?? this.#begin(false)), type: "tool", ...tool, status, done };
    const own = mergeToolCall(known?.announced, update as ToolCallUpdate, source);
    const announced = source === "update" ? own : known?.announced;
    this.#putTool({ item, call, announced, terminal, answer: known?.answer }, known?.item);
    return hasOnlyId(update) ? call : own;
  }

  #abandon(tool: OpenTool): void {
    this.#putTool({ ...tool, item: { ...tool.item, status: "unfinished", done: true } });
  }

  #putTool(tool: OpenTool, before?: Tool): void {
    const { toolCallId, done } = tool.item;
    this.#endedTools.delete(toolCallId);
    if (done) this.#openTools.delete(toolCallId);
    (done ? this.#endedTools : this.#openTools).set(toolCallId, tool);
    if (this.#endedTools.size > REMEMBERED_TOOLS)
      this.#endedTools.delete(this.#endedTools.keys().next().value as string);
    if (!before || !looksAlike(before, tool.item)) this.#emit(tool.item);
  }

  #takePlan(update: Fields): void {
    const { planId, ...plan } = readPlan(update);
    this.#endUnnamedText();
    const item: Draft<PlanItem> = { ...(this.#plans.get(planId) ?? this.#begin(false)), type: "plan", ...plan };
    this.#plans.set(planId, item);
    this.#emit(item);
  }

  #ask({ request, open, rule, doubt }: Event<"permission_requested">): void {
    this.#endText();
    const toolCall = request.form ? request.toolCall : this.#takeTool(fieldsOf(request.toolCall), "request");
    const question = { ...readQuestion({ ...request, toolCall }), ...(rule && { rule }), ...(doubt && { doubt }) };
    const item: Draft<QuestionItem> = { ...this.#begin(false, "second"), type: "question", ...question, asked: open };
    this.#questions.set(request.requestId, item);
    this.#emit(item);
  }

  #answer({ type: _, requestId, ...answer }: Event<"permission_resolved">): void {
    const question = this.#questions.get(requestId);
    if (!question) return;
    this.#questions.delete(requestId);
    const tool = question.tool && question.turn === this.#turn && this.#openTools.get(question.tool.toolCallId);
    if (tool) tool.answer = answer.decision === "allowed" ? "allowed" : "refused";
    this.#emit({ ...question, answer: readAnswer(question, answer), done: true });
  }

  // Giving items out

  /** A key is the sequence number at which its item began, so keys are in order as numbers. */
  #begin(done: boolean, place: "first" | "second" = "first"): Omit<ItemBase, "cursor"> {
    const { at, correlationId } = this.#record ?? {};
    const key = place === "first" ? String(this.#sequence) : `${this.#sequence}.1`;
    return { key, turn: this.#turn, ...(correlationId !== undefined && { correlationId }), ...(at && { at }), done };
  }

  #emit(item: Draft<TranscriptItem>): void {
    this.#flushText();
    this.#push(item, this.#sequence);
  }

  #push(item: Draft<TranscriptItem>, sequence: number): void {
    const index = sequence === this.#lastCursor.sequence ? this.#lastCursor.index + 1 : 0;
    this.#lastCursor = { sequence, index };
    this.#changed.push({ ...item, cursor: { generation: this.#record?.cursor?.generation ?? "", sequence, index } });
  }
}

function hasOnlyId(toolCall: Fields): boolean {
  return ["title", "kind", "rawInput", "content", "locations"].every((field) => toolCall[field] == null);
}

/** Whether an open tool's id is being used again, by an agent that never said that the first call had ended. */
function isAnotherCall({ announced, answer }: OpenTool, update: Fields, source: "update" | "request"): boolean {
  if (source === "request") return answer === "refused" && !hasOnlyId(update);
  if (update.sessionUpdate !== "tool_call") return false;
  return answer === "refused" || (announced !== undefined && (answer !== undefined || update.kind !== announced.kind));
}

function looksAlike(one: Tool, other: Tool): boolean {
  const plain = ["status", "title", "kind", "command", "exitCode", "signal", "output", "parentToolCallId"] as const;
  const rest = ({ paths, diffs, input }: Tool): string => JSON.stringify([paths, diffs, input]);
  return plain.every((field) => one[field] === other[field]) && rest(one) === rest(other);
}
