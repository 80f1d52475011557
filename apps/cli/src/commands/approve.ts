import type { FormContent } from "@holdfast/agent-connection";
import type { FormField } from "@holdfast/transcript";
import { type OptionSpecs, type OptionValues, sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { CliError, usageError } from "../failure.js";
import { fieldList, InvalidValue, readValue } from "../output/form-text.js";
import { answerPermission } from "../sessions/answer-permission.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  ...sharedOptions("session"),
  always: { type: "boolean", help: "Also save the narrowest rule that allows it, for the rest of the session" },
  option: { type: "string", value: "ID", help: "Choose this one of the request's options" },
  field: {
    type: "string",
    multiple: true,
    value: "KEY=VALUE",
    help: "Fill in a field of a form. Give it once for each",
  },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const command = defineCommand({
  name: "approve",
  args: ["[NAME]", "[REQUEST]"],
  options: OPTIONS,
  summary: "Allow a waiting permission request, or fill in a form",
  examples: ["fix", "fix --always", "fix --option always", "fix --field branch=main --field force=no"],
  localOnly: false,
  run,
});

function run(context: Context<Own>): Promise<void> {
  const { option: optionId, field: given, always } = context.options;
  if (given && optionId !== undefined) throw usageError("Choose one of --option and --field.");
  if (always && (given || optionId !== undefined)) throw usageError("--always takes no --option or --field.");
  if (always) return answerPermission(context, () => "allow", { always });
  return answerPermission(context, ({ fields }) => {
    if (optionId !== undefined) return { optionId };
    if (fields) return { content: fillIn(fields, given ?? []) };
    if (given) throw usageError("That request is no form, so it takes no --field.");
    return "allow";
  });
}

function fillIn(fields: readonly FormField[], given: readonly string[]): FormContent {
  const refuse = (message: string): CliError =>
    new CliError("usage", message, { detail: fieldList(fields), next: "Give each field as: --field KEY=VALUE" });
  const texts = new Map<FormField, string>();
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
