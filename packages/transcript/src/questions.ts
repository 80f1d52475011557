import type { PermissionRequest } from "@holdfast/protocol";
import { type FormField, readForm } from "./forms.js";
import { readTool, type Tool } from "./tools.js";
import { asText } from "./values.js";

/** What a request asks. It has `fields` if it is a form, and else the `tool` that it would allow. */
export interface Question {
  title: string;
  request: PermissionRequest;
  tool?: Tool;
  fields?: FormField[];
}

/** Reads a request, such as one in a session's status. */
export function readQuestion(request: PermissionRequest): Question {
  const { form, toolCall } = request;
  if (form) return { title: asText(form.message), request, fields: readForm(form.schema) };
  const tool = readTool(toolCall);
  return { title: tool.title, request, tool };
}
