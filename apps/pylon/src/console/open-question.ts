import type * as sdk from "@holdfast/agent-connection";
import { mergeToolCall, type Question, readQuestion } from "@holdfast/transcript";
import type { Permission } from "../session/types.js";
import { label, renderTool, truncate } from "./render.js";
import type { TranscriptRows } from "./transcript-rows.js";
import type { OpenQuestion } from "./wire.js";

/** A question that can be answered, with all that the transcript knows of its tool. */
export function renderOpenQuestion({ id, title, options, request }: Permission, rows?: TranscriptRows): OpenQuestion {
  const question = rows?.openQuestions.get(id) ?? (request && readWithKnownTool(request, rows));
  return {
    id,
    title: truncate(question?.title ?? title),
    options: options.map((option) => ({
      id: option.id,
      label: label(option.label ?? option.id),
      kind: request?.options.find(({ optionId }) => optionId === option.id)?.kind,
    })),
    tool: question?.tool && renderTool(question.tool),
    fields: question?.fields,
  };
}

/** A daemon that has no log puts no question in the transcript, and does not merge a request's tool. */
function readWithKnownTool(request: sdk.PermissionRequest, rows: TranscriptRows | undefined): Question {
  const tool = rows?.openTools.get(request.toolCall.toolCallId);
  const known = tool && { toolCallId: tool.toolCallId, title: tool.title, rawInput: tool.input };
  return readQuestion({ ...request, toolCall: mergeToolCall(known, request.toolCall, "request") });
}
