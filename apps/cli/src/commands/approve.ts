import type { FormContent } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { CliError, usageError } from "../failure.js";
import { fieldList } from "../output/permission-text.js";
import { answerPermission } from "../sessions/answer-permission.js";
import { type Field, formFields, InvalidValue, readValue } from "../terminal/form.js";

export function run(context: Context): Promise<void> {
  const { option: optionId, field: given } = context.options;
  if (given && optionId !== undefined) throw usageError("Choose one of --option and --field.");
  return answerPermission(context, (request) => {
    if (optionId !== undefined) return { optionId };
    const fields = formFields(request);
    if (fields) return { content: fillIn(fields, given ?? []) };
    if (given) throw usageError("That request is no form, so it takes no --field.");
    return "allow";
  });
}

function fillIn(fields: readonly Field[], given: readonly string[]): FormContent {
  const refuse = (message: string): CliError =>
    new CliError("usage", message, { detail: fieldList(fields), next: "Give each field as: --field KEY=VALUE" });
  const texts = new Map<Field, string>();
  for (const pair of given) {
    const field = fields.find(({ key }) => pair.startsWith(`${key}=`));
    if (!field) throw refuse(`The form has no field for: ${pair}`);
    texts.set(field, pair.slice(field.key.length + 1));
  }
  try {
    const values = fields.map((field) => [field.key, readValue(field, texts.get(field) ?? "")]);
    return Object.fromEntries(values.filter(([, value]) => value !== undefined));
  } catch (error) {
    throw error instanceof InvalidValue ? refuse(error.message) : error;
  }
}
