import * as sdk from "@holdfast/agent-connection";
import { PylonError, toPylonError } from "./errors.js";
import type { Permission, TurnEvent } from "./types.js";

const CHUNK_KINDS = { text_delta: "agent_message_chunk", thinking_delta: "agent_thought_chunk" } as const;

/** Gives one shape to both kinds of event: the log's, where `acp_updates_v1` is proved, and else v7's. */
export function translate(event: sdk.SessionEvent): TurnEvent[] {
  const logged = event as sdk.LogEvent;
  switch (logged.type) {
    case "acp_updates":
      return logged.updates.map((update) => ({ type: "update", update }));
    case "turn_started":
      return [{ type: "turn_started", text: textOf(logged.prompt) }];
    case "turn_ended":
      return [{ type: "turn_ended", outcome: logged.outcome }];
    case "permission_requested":
      return logged.open ? [{ type: "permission", permission: permissionOf(logged.request) }] : [];
    case "permission_resolved":
      return [{ type: "permission_closed", permissionId: logged.requestId }];
    default:
      return translateV7(event);
  }
}

function translateV7(event: sdk.SessionEvent): TurnEvent[] {
  const message = event.message as sdk.Message | undefined;
  const toolCallId = String(event.toolCallId);
  switch (event.type) {
    case "message_end":
      return message?.role === "user" ? [{ type: "turn_started", text: textOf(message.content) }] : [];
    case "message_update": {
      const { type, delta: text } = Object(event.assistantMessageEvent);
      const sessionUpdate = CHUNK_KINDS[type as keyof typeof CHUNK_KINDS];
      if (!sessionUpdate || typeof text !== "string") return [];
      return [{ type: "update", update: { sessionUpdate, content: { type: "text", text } } }];
    }
    case "tool_execution_start": {
      const call = { toolCallId, title: String(event.toolName), status: "in_progress", rawInput: event.args } as const;
      return [{ type: "update", update: { sessionUpdate: "tool_call", ...call } }];
    }
    case "tool_execution_end": {
      const status = event.isError ? "failed" : "completed";
      return [{ type: "update", update: { sessionUpdate: "tool_call_update", toolCallId, status } }];
    }
    case "agent_end": {
      const outcome = (event.outcome as sdk.TurnOutcome) ?? outcomeOf((event.messages as sdk.Message[]) ?? []);
      return [{ type: "turn_ended", outcome }];
    }
    default:
      return [];
  }
}

/** Prime gives a turn no outcome, so it is read from the last answer. */
export function outcomeOf(messages: readonly sdk.Message[]): sdk.TurnOutcome {
  const { stopReason: reason, errorMessage = "" } = Object(messages.findLast(({ role }) => role === "assistant"));
  if (reason === "error") {
    return { status: "failed", failure: { code: "agent_error", detail: errorMessage }, mayHaveBeenDelivered: true };
  }
  const stopReason = reason === "aborted" ? "cancelled" : reason === "length" ? "max_tokens" : "end_turn";
  return { status: "completed", stopReason, denials: 0, endedByDenial: false };
}

export function errorOf({ code, detail }: sdk.Failure): PylonError {
  const known = sdk.DaemonCommandError
    ? toPylonError(new sdk.DaemonCommandError({ code })).message
    : "The turn failed.";
  return new PylonError(code, detail ? `${known} (${detail})` : known);
}

export function textOf(content: string | readonly { type: string; text?: string }[]): string {
  return typeof content === "string"
    ? content
    : content.map((part) => (part.type === "text" ? part.text : "")).join("");
}

export function permissionOf(request: sdk.PermissionRequest): Permission {
  const options = request.options.map(({ optionId, name }) => ({ id: optionId, label: name }));
  return { id: request.requestId, title: request.toolCall.title ?? "Allow this tool call?", options, request };
}
