/** What each kind of ACP update means, apart from tools. None of it depends on what came before. */
import type { SessionUpdate } from "@holdfast/protocol";
import { contentLabel } from "./content.js";
import type { NoticeItem, PlanItem, TextItem } from "./items.js";
import { asText, type Fields, fieldsOf, listOf } from "./values.js";

/** The kinds that stream text, with the item that each makes. */
export const TEXT_KINDS: ReadonlyMap<unknown, Pick<TextItem, "type" | "label">> = new Map([
  ["agent_message_chunk", { type: "message" }],
  ["agent_thought_chunk", { type: "thought" }],
  ["user_message_chunk", { type: "aside", label: "user" }],
  ["compaction_summary_chunk", { type: "aside", label: "summary" }],
  ["session_message_chunk", { type: "aside", label: "between agents" }],
] as const);

export const STATE_KINDS: ReadonlySet<unknown> = new Set([
  "available_commands_update",
  "config_option_update",
  "current_mode_update",
  "cursor_update",
  "prompt_suggestions_update",
  "session_info_update",
  "usage_update",
]);

export const PLAN_KINDS: ReadonlySet<unknown> = new Set(["plan", "plan_update", "plan_removed"]);

/** Enough of an unknown update to tell what it was. The log has the rest. */
const UNKNOWN_UPDATE_CHARS = 200;

export function stateText({ sessionUpdate, currentModeId, title }: Fields): string | undefined {
  if (sessionUpdate === "current_mode_update") return `Mode: ${asText(currentModeId)}`;
  return sessionUpdate === "session_info_update" && title ? `Title: ${asText(title)}` : undefined;
}

export function readPlan(update: Fields): { planId: string } & Pick<PlanItem, "entries" | "text"> {
  const plan = update.sessionUpdate === "plan_update" ? fieldsOf(update.plan) : update;
  const entries = listOf(plan.entries).map(({ content, status }) => ({
    text: asText(content),
    status: asText(status),
  }));
  return { planId: asText(plan.planId), entries, text: asText(plan.content ?? plan.uri ?? plan.path) || undefined };
}

export function readNotice(update: Fields): Pick<NoticeItem, "severity" | "text" | "update"> {
  const { sessionUpdate, ...fields } = update;
  const { severity, title, description, status, summary, error, state, content } = fields;
  const notice = (parts: unknown[], level: unknown = "info"): ReturnType<typeof readNotice> => ({
    severity: level === "warning" || level === "error" ? level : "info",
    text: parts.map(wordsOf).filter(Boolean).join(": "),
    update: update as SessionUpdate,
  });
  switch (sessionUpdate) {
    case "notice":
      return notice([title ?? "Notice", description], severity);
    case "compaction_update":
      return notice(["Compaction", status, summary, error], error ? "error" : "info");
    case "subagent_update":
      return notice(["Subagent", title, description, state]);
    case "session_message":
      return notice(["Between agents", content]);
    default:
      return notice([asText(sessionUpdate), asText(fields).slice(0, UNKNOWN_UPDATE_CHARS)]);
  }
}

function wordsOf(value: unknown): string {
  return Array.isArray(value) ? value.map(contentLabel).join("") : asText(value);
}
