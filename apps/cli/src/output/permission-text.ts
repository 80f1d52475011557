import type { PermissionRequest } from "@holdfast/agent-connection";
import { describeField, type Field, formFields } from "../terminal/form.js";
import { table } from "./table.js";
import { asText, oneLine, sessionArgument, shellQuote } from "./text.js";

export function permissionTitle({ toolCall, form }: PermissionRequest): string {
  return asText(form?.message ?? toolCall.title ?? toolCall.toolCallId);
}

export function answerHint(session: string, request: PermissionRequest): string {
  const which = `${sessionArgument(session)} ${shellQuote(request.requestId)}`;
  const fields = formFields(request) ?? [];
  const flags = fields.map(({ key }) => ` --field ${shellQuote(`${oneLine(key)}=VALUE`)}`).join("");
  const hint = `To answer: holdfast approve ${which}${flags}\n       or: holdfast deny ${which}`;
  return fields.length > 0 ? `${fieldList(fields)}\n${hint}` : hint;
}

export function fieldList(fields: readonly Field[]): string {
  return table(fields.map((field) => ["", field.key, describeField(field), field.description ?? ""]));
}
