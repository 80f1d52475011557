/** The tools that an agent has announced and not ended, so that a permission request can carry all that is known of its own. */

import type { LogEvent, ToolCallUpdate } from "@holdfast/protocol";
import { mergeToolCall } from "@holdfast/transcript";
import { isToolUpdate, type Updates } from "../acp/read-lines.js";
import type { Draft } from "./draft.js";
import { countUnasked } from "./unasked.js";

/** Past this, the oldest is forgotten, and a request for it has only what the request itself says. */
export const MAX_OPEN_TOOLS = 4096;

export type OpenTools = ReadonlyMap<string, ToolCallUpdate>;

export const NO_TOOLS: OpenTools = new Map();

export function hasEnded({ status }: ToolCallUpdate): boolean {
  return status === "completed" || status === "failed";
}

/** Some agents use an id again, so a start inherits nothing. The tool that ended last stays, as an agent may ask to retry it. */
function put(
  tools: Map<string, ToolCallUpdate>,
  update: ToolCallUpdate & { sessionUpdate?: string },
  ended?: ToolCallUpdate[],
): void {
  const { toolCallId, sessionUpdate } = update;
  // Only an update's kind was checked, and nothing can refer to a tool whose id is no text.
  if (typeof toolCallId !== "string") return;
  const known = sessionUpdate === "tool_call" ? undefined : tools.get(toolCallId);
  const call = mergeToolCall(known, update);
  if (hasEnded(call) && !(known && hasEnded(known))) ended?.push(call);
  if (hasEnded(call)) for (const [id, other] of tools) if (hasEnded(other)) tools.delete(id);
  tools.set(toolCallId, call);
  if (tools.size > MAX_OPEN_TOOLS) tools.delete(tools.keys().next().value as string);
}

export function followTools(draft: Draft, updates: Updates): void {
  if (!updates.kinds.some(isToolUpdate)) return;
  const tools = draft.editTools();
  const ended: ToolCallUpdate[] = [];
  for (const tool of updates.tools) if (tool) put(tools, tool, ended);
  countUnasked(draft, ended);
}

/** A request's tool, with all that the agent's updates have said of it. No request lends anything to the next. */
export function mergeRequestedTool(tools: OpenTools, toolCall: ToolCallUpdate): ToolCallUpdate {
  const known = tools.get(toolCall.toolCallId);
  if (!known || !hasEnded(known)) return mergeToolCall(known, toolCall, "request");
  const describesItself = [toolCall.title, toolCall.kind, toolCall.rawInput].some((field) => field != null);
  const { status: _, rawOutput: __, ...input } = known;
  return mergeToolCall(describesItself ? undefined : input, toolCall, "request");
}

/** The tools that these events of a turn leave open. They are not stored, so a daemon that adopts a turn reads them so. */
export function openToolsAfter(events: Iterable<LogEvent>): OpenTools {
  const tools = new Map<string, ToolCallUpdate>();
  for (const event of events) {
    if (event.type !== "acp_updates") continue;
    for (const update of event.updates) {
      if (isToolUpdate(update.sessionUpdate)) put(tools, update as ToolCallUpdate);
    }
  }
  return tools;
}
