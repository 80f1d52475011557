import type { PlanEntry, SessionUpdate, ToolCallContent } from "@agentclientprotocol/sdk";
import type { LogEvent, LogRecord, PermissionRequest } from "@holdfast/agent-connection";
import { type PlanItem, type ToolItem, TranscriptFold, type TranscriptItem } from "@holdfast/transcript";
import { fieldsOf } from "../../json.js";
import { exitSuffix, outcomeText, steerOutcomeText } from "../../output/item-text.js";
import { fenced } from "../../output/markdown-escape.js";
import { PrintQueue } from "../../output/print-queue.js";
import { noteOf } from "./editor.js";
import { validState } from "./state.js";

/** The kinds that every ACP v1 client takes, and that pass as they came. */
const PASSED_KINDS: ReadonlySet<string> = new Set(["agent_message_chunk", "agent_thought_chunk", "plan"]);
/** These are not passed on: the session's status has the settings as they are now. */
const SETTINGS_KINDS: readonly string[] = ["current_mode_update", "config_option_update"];
const PLAN_STATUSES: readonly string[] = ["pending", "in_progress", "completed"];

/** Turns a log into an editor's updates. The agent's own pass through, and the transcript adds what they would not show. */
export class ThreadUpdates {
  /** The requests that wait, each with its merged tool. */
  readonly openRequests: Map<string, PermissionRequest> = new Map();
  /** The latest commands, title and usage. */
  readonly state: Map<string, SessionUpdate> = new Map();
  readonly #fold = new TranscriptFold();
  readonly #queue = new PrintQueue({ isShell: false, keepsWhole: "code blocks" });

  /** What an editor shows of a record. It knows the prompt and the end of a turn that is its `own`. */
  take(record: LogRecord, own: boolean): SessionUpdate[] {
    const { event, cursor } = record;
    if (event.type === "acp_updates") {
      return event.updates.flatMap((update, index, { length }) => {
        const place = { ...cursor, sequence: cursor.sequence - length + index + 1 };
        const items = this.#fold.take({ ...record, cursor: place, event: { ...event, updates: [update] } });
        const { before, after } = this.#notes(items, own);
        return [...before, ...this.#agentUpdates(update, items), ...after];
      });
    }
    const items = this.#fold.take(record);
    const { before, after } = this.#notes(items, own);
    return [...before, ...this.#eventUpdates(record, items, own), ...after];
  }

  /** Notes wait for the end of a code block, so they may belong to earlier records. */
  #notes(items: readonly TranscriptItem[], own: boolean): Record<"before" | "after", SessionUpdate[]> {
    const ready = items.flatMap((item) => this.#queue.take(item));
    const text = ready.findIndex((item) => "added" in item) + 1;
    const notes = (some: TranscriptItem[]): SessionUpdate[] => some.flatMap((item) => noteFor(item, own) ?? []);
    return { before: notes(text ? ready.slice(0, text) : ready), after: text ? notes(ready.slice(text)) : [] };
  }

  #agentUpdates(update: SessionUpdate, items: readonly TranscriptItem[]): SessionUpdate[] {
    const item = items.at(-1);
    if (PASSED_KINDS.has(update.sessionUpdate)) return [update];
    if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") {
      if (item?.type !== "tool") return [update];
      const content = completeContent(update.content, item);
      // An editor drops an update of a tool that never began.
      const start = isFirstVersion(item) && { sessionUpdate: "tool_call", title: item.title };
      return [{ ...update, ...start, ...(content && { content }) } as SessionUpdate];
    }
    // An echo of the prompt gives no item.
    if (update.sessionUpdate === "user_message_chunk") return item ? [update] : [];
    switch (item?.type) {
      case "state":
        return this.#takeState(update);
      case "plan":
        return [{ sessionUpdate: "plan", entries: planEntries(item) }];
      case "aside":
        return [
          thoughtOf(item.added === item.text && !item.continues ? `\n\n[${item.label}] ${item.added}` : item.added),
        ];
      case "attachment":
        return [thoughtOf(item.label)];
      default:
        return [];
    }
  }

  #takeState(update: SessionUpdate): SessionUpdate[] {
    const valid = validState(update);
    if (!valid) return [];
    const keepsTitle = valid.sessionUpdate === "session_info_update" && valid.title === undefined;
    if (!keepsTitle) this.state.set(valid.sessionUpdate, valid);
    return [valid];
  }

  #eventUpdates({ event }: LogRecord, items: readonly TranscriptItem[], own: boolean): SessionUpdate[] {
    if (event.type === "permission_resolved") this.openRequests.delete(event.requestId);
    if (event.type === "turn_started" && !own) {
      return event.prompt.map((content) => ({ sessionUpdate: "user_message_chunk", content }));
    }
    if (event.type === "steer_sent")
      return event.prompt.map((content) => ({ sessionUpdate: "user_message_chunk", content }));
    const [tool, question] = [items.at(-2), items.at(-1)];
    if (event.type !== "permission_requested" || question?.type !== "question") return [];
    if (question.asked) this.openRequests.set(event.request.requestId, question.request);
    if (tool?.type !== "tool") return [];
    // What only the request says of its tool must outlast the question, and be there after a load.
    const { toolCall } = question.request;
    return isFirstVersion(tool)
      ? [{ ...toolCall, sessionUpdate: "tool_call", title: tool.title } as SessionUpdate]
      : [{ ...toolCall, sessionUpdate: "tool_call_update" }];
  }
}

/** Holdfast's words for an item that ACP v1 has no update for. */
function noteFor(item: TranscriptItem, own: boolean): SessionUpdate | undefined {
  if (item.type === "prompt" && item.policyWarning) return noteOf(item.policyWarning);
  if (item.type === "notice") {
    return item.severity === "info"
      ? thoughtOf(`\n\n[notice] ${item.text}\n\n`)
      : noteOf(`The agent reports: ${item.text}`);
  }
  if (item.type === "outcome" && !own) {
    const { outcome, ending } = item;
    const what = item.started ? "The turn failed" : "A prompt was never delivered";
    if (outcome.status === "failed") return noteOf(`${what} (${outcome.failure.code}). ${outcome.failure.detail}`);
    return ending === "denied" || ending === "incomplete"
      ? noteOf(`The turn ended: ${outcomeText(outcome)}.`)
      : undefined;
  }
  if (item.type !== "event") return undefined;
  const steering = item.event.type === "steer_ended" && steerOutcomeText(item.event.outcome);
  if (steering) return noteOf(steering);
  if (item.event.type === "conversation_replaced") {
    return noteOf("The session was restarted fresh: the agent remembers nothing from before this line.");
  }
  return item.event.type === "state_changed" && item.event.restore === "unverified"
    ? noteOf("The agent restored the session but replayed nothing, so it may not remember the earlier turns.")
    : undefined;
}

function isFirstVersion({ key, cursor }: ToolItem): boolean {
  return key === String(cursor.sequence);
}

function thoughtOf(text: string): SessionUpdate {
  return { sessionUpdate: "agent_thought_chunk", content: { type: "text", text } };
}

/** Content replaces a tool's earlier content, so it must keep the diffs. A command's output may have come in no content at all. */
function completeContent(given: unknown, tool: ToolItem): ToolCallContent[] | undefined {
  const parts: ToolCallContent[] = Array.isArray(given) ? given : [];
  const has = (type: string): boolean => parts.some((part) => fieldsOf(part).type === type);
  const diffs = has("diff") ? [] : tool.diffs.map((diff) => ({ type: "diff" as const, ...diff }));
  const isCommand = tool.kind === "execute" || tool.command !== undefined || tool.exitCode !== undefined;
  if (tool.done && isCommand && tool.output !== "" && !has("content")) {
    const text = `${fenced("", tool.output.trimEnd())}\n${exitSuffix(tool).trim()}`.trimEnd();
    // The editor has no terminal of that id, as Holdfast offers agents none.
    const others = parts.filter((part) => fieldsOf(part).type !== "terminal");
    return [...diffs, ...others, { type: "content", content: { type: "text", text } }];
  }
  return Array.isArray(given) && diffs.length > 0 ? [...diffs, ...parts] : undefined;
}

function planEntries({ entries, text }: PlanItem): PlanEntry[] {
  return (text ? [{ text, status: "pending" }] : entries).map(({ text, status }) => ({
    content: text,
    priority: "medium",
    status: (PLAN_STATUSES.includes(status) ? status : "pending") as PlanEntry["status"],
  }));
}

export function mayChangeSettings(event: LogEvent): boolean {
  if (event.type !== "acp_updates") return event.type === "option_changed" || event.type === "state_changed";
  return event.updates.some(({ sessionUpdate }) => SETTINGS_KINDS.includes(sessionUpdate));
}
