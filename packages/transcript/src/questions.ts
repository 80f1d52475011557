import type { DecidingRule, PermissionRequest } from "@holdfast/protocol";
import { type FormField, readForm } from "./forms.js";
import type { QuestionItem } from "./items.js";
import { readTool, type Tool } from "./tools.js";
import { asText } from "./values.js";

/** What a request asks. It has `fields` if it is a form, and else the `tool` that it would allow. */
export interface Question {
  title: string;
  request: PermissionRequest;
  tool?: Tool;
  fields?: FormField[];
  /** The rule that decided it, or made it wait. Only the log has this. */
  rule?: DecidingRule;
  /** Why the rules could not judge it. Only the log has this. */
  doubt?: string;
}

/** Reads a request, such as one in a session's status. */
export function readQuestion(request: PermissionRequest): Question {
  const { form, toolCall } = request;
  if (form) return { title: asText(form.message), request, fields: readForm(form.schema) };
  const tool = readTool(toolCall);
  return { title: tool.title, request, tool };
}

/** An answer with the words for it. */
export function readAnswer(
  { request: { options }, fields = [] }: Question,
  answer: NonNullable<QuestionItem["answer"]>,
): NonNullable<QuestionItem["answer"]> {
  const { optionId, content = {} } = answer;
  const chosen = options.find((option) => option.optionId === optionId);
  if (chosen) {
    // The decision says it all only for the one option that allows or denies once.
    const isPlain = chosen.kind.endsWith("_once") && options.filter(({ kind }) => kind === chosen.kind).length === 1;
    return { ...answer, optionName: chosen.name, ...(!isPlain && { summary: chosen.name }) };
  }
  const values = fields.flatMap(({ key, title }) =>
    Object.hasOwn(content, key) ? `${title}: ${[content[key]].flat().join(", ")}` : [],
  );
  return values.length > 0 ? { ...answer, summary: values.join("; ") } : answer;
}
