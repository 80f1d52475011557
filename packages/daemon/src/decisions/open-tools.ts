/** The tools that an agent has announced and not ended, so that a permission request can carry all that is known of its own. */
import type { LogEvent, ToolCallUpdate } from "@holdfast/protocol";
import { mergeToolCall } from "@holdfast/transcript";
import type { Updates } from "../acp/read-lines.js";
import type { Draft } from "./draft.js";

/** Past this, the oldest is forgotten, and a request for it has only what the request itself says. */
export const MAX_OPEN_TOOLS = 4096;

export type OpenTools = ReadonlyMap<string, ToolCallUpdate>;

export const NO_TOOLS: OpenTools = new Map();

function isToolUpdate(kind: unknown): boolean {
  return kind === "tool_call" || kind === "tool_call_update";
}

function put(tools: Map<string, ToolCallUpdate>, update: ToolCallUpdate, source: "update" | "request"): ToolCallUpdate {
  const { toolCallId } = update;
  const call = mergeToolCall(tools.get(toolCallId), update, source);
  if (call.status === "completed" || call.status === "failed") tools.delete(toolCallId);
  else tools.set(toolCallId, call);
  if (tools.size > MAX_OPEN_TOOLS) tools.delete(tools.keys().next().value as string);
  return call;
}

export function followTools(draft: Draft, { kinds, jsons }: Updates): void {
  if (!kinds.some(isToolUpdate)) return;
  const tools = draft.editTools();
  for (const [index, kind] of kinds.entries()) {
    if (isToolUpdate(kind)) put(tools, JSON.parse(jsons[index] as string), "update");
  }
}

/** A request's tool, with all that the agent has said of it. */
export function mergeRequestedTool(draft: Draft, toolCall: ToolCallUpdate): ToolCallUpdate {
  return put(draft.editTools(), toolCall, "request");
}

/** The tools that these events of a turn leave open. They are not stored, so a daemon that adopts a turn reads them so. */
export function openToolsAfter(events: Iterable<LogEvent>): OpenTools {
  const tools = new Map<string, ToolCallUpdate>();
  for (const event of events) {
    if (event.type === "permission_requested" && !event.request.form) put(tools, event.request.toolCall, "request");
    if (event.type !== "acp_updates") continue;
    for (const update of event.updates) {
      if (isToolUpdate(update.sessionUpdate)) put(tools, update as ToolCallUpdate, "update");
    }
  }
  return tools;
}
