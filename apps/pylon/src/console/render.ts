/** The console's words for each item of the shared transcript, cut to a size that a page can take. */
import type * as sdk from "@holdfast/agent-connection";
import {
  contentLabel,
  type Ending,
  type EventItem,
  type FilesNote,
  filesNote,
  type OutcomeItem,
  type PromptItem,
  type QuestionItem,
  type TextItem,
  type Tool,
  type TranscriptItem,
} from "@holdfast/transcript";
import { pageWords } from "./page-words.js";
import type { Note, OutcomeView, RowContent, ToolView } from "./wire.js";

type RanOutcome = Exclude<sdk.TurnOutcome, { status: "cancelled" }>;

const MAX_TEXT_CHARS = 200_000;
const MAX_LABEL_CHARS = 2000;
const MAX_DIFF_CHARS = 2_000_000;

const PHASES: Record<Ending, string> = {
  done: "completed",
  denied: "stopped",
  incomplete: "stopped",
  cancelled: "cancelled",
  failed: "failed",
  withdrawn: "withdrawn",
  undelivered: "not delivered",
};

const STATE_NOTES: Partial<Record<sdk.SessionStateName, string>> = {
  lost: "The agent was lost",
  blocked: "The session was blocked",
  parked: "Parked",
  closed: "Closed",
};

export function truncate(value: unknown, max: number = MAX_TEXT_CHARS): string {
  const text = typeof value === "string" ? value : value == null ? "" : JSON.stringify(value, null, 2);
  return text.length > max ? `${text.slice(0, max)}\n[${text.length - max} more characters are in the log]` : text;
}

export function label(value: unknown): string {
  return truncate(value, MAX_LABEL_CHARS);
}

/** An item's row, unless it needs none. `ending` is that of its turn, once it is known. */
export function renderItem(item: Exclude<TranscriptItem, TextItem>, ending?: Ending): RowContent | undefined {
  switch (item.type) {
    case "prompt":
      return renderPrompt(item, ending);
    case "steer":
      return { kind: "user", text: truncate(item.text), attachments: [], phase: "sent in mid-turn" };
    case "attachment":
      return { kind: "note", tone: "mark", ...renderAttachment(item.content) };
    case "tool":
      return { kind: "tool", tool: renderTool(item) };
    case "plan": {
      const entries = item.entries.map(({ text, status }) => ({ text: label(text), status: label(status) }));
      if (entries.length === 0 && !item.text) return { kind: "note", tone: "plain", text: "The plan was cleared" };
      return { kind: "plan", entries, text: truncate(item.text) };
    }
    case "question": {
      const { title, request, answer, tool } = item;
      const facts = { requestId: request.requestId, title: label(title), decision: answer?.decision };
      return { kind: "question", ...facts, parentToolCallId: tool?.parentToolCallId, ...questionNote(item) };
    }
    case "notice":
      return { kind: "note", tone: item.severity === "info" ? "plain" : item.severity, text: truncate(item.text) };
    case "state":
      // State without words, such as usage and options, belongs in the session's heading.
      return item.text ? { kind: "note", tone: "plain", text: label(item.text) } : undefined;
    case "event": {
      const note = eventNote(item.event) ?? noteOfFiles(filesNote(item));
      return note && { kind: "note", ...note, text: truncate(note.text), detail: truncate(note.detail) };
    }
    case "outcome":
      return renderOutcome(item);
    default:
      // The SDK can be newer than this console.
      return { kind: "note", tone: "plain", text: `[${(item satisfies never as TranscriptItem).type}]` };
  }
}

export function renderTool(tool: Tool): ToolView {
  const { toolCallId, title, kind, status, command, paths, diffs, output, exitCode, signal, input } = tool;
  const isOnlyCommand = command !== undefined && Object.keys(input ?? {}).length === 1;
  return {
    ...{ toolCallId, title: label(title), kind: label(kind), status, exitCode, signal: signal && label(signal) },
    parentToolCallId: tool.parentToolCallId,
    command: command && truncate(command),
    paths: paths.map(label),
    // A diff of cut texts would show changes that nobody made.
    diffs: diffs.map(({ path, oldText, newText }) => ({
      path: label(path),
      texts: (oldText ?? "").length + newText.length > MAX_DIFF_CHARS ? undefined : [oldText ?? "", newText],
    })),
    output: truncate(output),
    input: isOnlyCommand ? "" : truncate(input).replace(/^\{\}$/, ""),
  };
}

function renderPrompt(item: PromptItem, ending: Ending | undefined): RowContent | undefined {
  const { text, attachments, brief, started, correlationId, number, at, policyWarning, limitWarning } = item;
  // A hook may report a turn without its prompt.
  if (text === "" && attachments.length === 0 && !brief) return undefined;
  // A turn's prompt has a phase only if the daemon names it.
  const hasPhase = !started || correlationId !== undefined;
  return {
    kind: "user",
    text: truncate(text),
    attachments: attachments.map((block) => renderAttachment(block).text),
    brief: brief && truncate(brief),
    phase: hasPhase ? (ending ? PHASES[ending] : started ? "delivered" : undefined) : undefined,
    turn: number,
    at,
    warnings: [policyWarning, limitWarning].filter(Boolean).map(label),
  };
}

/** No image is ever loaded, but an embedded file's text can be read. */
function renderAttachment(block: sdk.ContentBlock): Pick<Note, "text" | "detail"> {
  const { name, resource } = block as { name?: unknown; resource?: { text?: unknown } };
  return { text: [label(name), label(contentLabel(block))].join(" ").trim(), detail: truncate(resource?.text) };
}

function questionNote({ title, request, fields, answer, rule, doubt }: QuestionItem): Note {
  const detail = truncate(fields?.map((each) => [each.title, each.description].filter(Boolean).join(": ")).join("\n"));
  const byRule = rule ? ` by the rule ${rule.effect} ${label(rule.text)}` : "";
  if (!answer) return { tone: "plain", text: `Asked${byRule}: ${label(title)}`, detail: detail || truncate(doubt) };
  const verbs = fields ? { allowed: "Answered", denied: "Declined" } : { allowed: "Allowed", denied: "Denied" };
  const kind = request.options.find(({ optionId }) => optionId === answer.optionId)?.kind;
  const lasting = answer.decision !== "cancelled" && kind?.endsWith("_always") && `Always ${answer.decision}`;
  const verb = lasting || { ...verbs, cancelled: "No longer asked" }[answer.decision];
  const by = answer.by === "policy" ? byRule || " by the policy" : "";
  // An option's own name can say how far it reaches, such as to all edits.
  const isSaid = lasting && /^always (allow|deny|reject)$/i.test(answer.summary ?? "");
  const option = answer.summary && !isSaid ? ` (${label(answer.summary)})` : "";
  return { tone: "plain", text: `${verb}${by}: ${label(title)}${option}`, detail };
}

function renderOutcome(item: OutcomeItem): OutcomeView {
  const { ending, outcome, started, at } = item;
  const { changes, limitWarning, unasked } = outcome.status === "cancelled" ? ({} as Partial<RanOutcome>) : outcome;
  const unaskedText = unasked && `${unasked} ${unasked === 1 ? "tool" : "tools"} ran without asking`;
  return {
    kind: "outcome",
    ending,
    ...withChanges(outcomeNote(item), noteOfFiles(filesNote(item))),
    at: started ? at : undefined,
    changedTurn: changes?.status === "known" && changes.totalFiles > 0 ? changes.turn : undefined,
    warnings: [unaskedText, limitWarning].filter(Boolean).map(label),
  };
}

function limitText({ name, max, used, currency }: sdk.ExceededLimit): string {
  if (name === "maxToolCalls") return `${max} tool ${max === 1 ? "call" : "calls"}`;
  return label(name === "maxTimeMs" ? `${max / 1000} s` : `${max} ${currency}, at ${used} ${currency}`);
}

function outcomeNote({ ending, outcome }: OutcomeItem): Note {
  const cause = truncate(outcome.status === "failed" ? pageWords(outcome.failure.detail) || outcome.failure.code : "");
  const stopReason = label(outcome.status === "completed" ? outcome.stopReason : "");
  const limit = outcome.status === "cancelled" ? undefined : outcome.limit;
  const overLimit = limit && `The turn went past its limit of ${limitText(limit)}`;
  const notes: Record<Ending, Note> = {
    done: { tone: "plain", text: "Done" },
    cancelled: { tone: "plain", text: "The turn was cancelled" },
    denied: { tone: "plain", text: "The agent stopped at a denied permission" },
    withdrawn: { tone: "plain", text: "A waiting prompt was withdrawn" },
    incomplete: { tone: "error", text: overLimit ?? `The agent stopped early: ${stopReason}` },
    failed: { tone: "error", text: `${overLimit ? `${overLimit}, and` : "The turn"} failed: ${cause}` },
    undelivered: { tone: "error", text: `A prompt was not delivered: ${cause}` },
  };
  return notes[ending];
}

function eventNote(event: EventItem["event"]): Note | undefined {
  switch (event.type) {
    case "state_changed": {
      const text = STATE_NOTES[event.state];
      if (text) return { tone: "break", text };
      if (event.state === "starting" || !event.restore) return undefined;
      const doubt = event.restore === "unverified" ? ", with no sign that the agent remembers what came before" : "";
      return { tone: "break", text: `Restored${doubt}` };
    }
    case "conversation_replaced":
      return { tone: "break", text: "Fresh start: the agent remembers nothing above this line" };
    case "steer_ended": {
      const { outcome } = event;
      if (outcome.status === "failed") {
        const fate = outcome.mayHaveBeenDelivered ? "was not confirmed" : "was not delivered";
        return { tone: "error", text: `A steering message ${fate}: ${outcome.failure.detail}` };
      }
      const text = "The turn had ended, so the agent began another with the steering message";
      return outcome.status === "new_turn" ? { tone: "plain", text } : undefined;
    }
    case "option_changed":
      if (event.failure) return { tone: "error", text: event.failure.detail };
      return { tone: "plain", text: `${event.key}: ${event.value || "the agent's default"}` };
    case "rules_changed": {
      const lines = Object.entries({ Added: event.added, Removed: event.removed }).flatMap(([verb, rules]) =>
        Object.entries(rules).flatMap(([effect, list]) => list.map((rule: string) => `${verb}: ${effect} ${rule}`)),
      );
      return { tone: "plain", text: "The permission rules changed", detail: lines.join("\n") };
    }
    case "policy_narrowed":
      return { tone: "warning", text: event.detail };
    case "checkpoint":
      return { tone: "mark", text: titled("Checkpoint", event.note), detail: gitText(event.git) };
    case "handover":
      return { tone: "mark", text: titled("Handover", event.note), detail: event.brief };
    default:
      return undefined;
  }
}

function noteOfFiles(note: FilesNote | undefined): Note | undefined {
  if (!note) return undefined;
  const text = label(note.topic === "set-up" ? `Set-up: ${note.text}` : note.text);
  return { tone: note.isWarning ? "warning" : "mark", text, detail: truncate(note.lines.join("\n")) };
}

function withChanges(ending: Note, changes: Note | undefined): Note {
  if (!changes) return ending;
  const tone = ending.tone === "plain" && changes.tone === "warning" ? "warning" : ending.tone;
  return { tone, text: `${ending.text.replace(/\.$/, "")}. ${changes.text}`, detail: changes.detail };
}

function titled(title: string, note: string | null): string {
  return note ? `${title}: ${note}` : title;
}

function gitText(git: sdk.GitState | null): string | undefined {
  if (!git) return undefined;
  const place = `${git.branch ?? "Detached"} at ${git.head?.slice(0, 12) ?? "no commit"}, changed files: ${git.changedCount}`;
  return [place, ...git.changed.map(({ status, path }) => `${status} ${path}`)].join("\n");
}
