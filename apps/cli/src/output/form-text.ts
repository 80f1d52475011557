/** A form's fields as words, and typed words as its values. */
import { type FormChoice, type FormField, type FormValue, fieldProblem } from "@holdfast/transcript";
import { table } from "./table.js";
import { asText, oneLine } from "./text.js";

export class InvalidValue extends Error {}

/** What a field takes, in a few words. */
export function describeField(field: FormField, listChoices = true): string {
  const { type, choices } = field;
  const values = listChoices ? `of ${choices.map(({ value }) => value).join(", ")}` : "of these";
  const plain = type === "boolean" ? "yes or no" : (field.format ?? type);
  const list = `${choices.length > 0 ? `any ${values}` : "a list"}, with commas`;
  const kind = type === "array" ? list : choices.length > 0 ? `one ${values}` : plain;
  if (field.default !== undefined) return `${kind}; default ${asText(field.default)}`;
  return field.required ? kind : `${kind}; optional`;
}

export function describeChoice({ title, description }: FormChoice): string {
  return oneLine(description ? `${title}: ${description}` : title);
}

/** A row for each field, and under it one for each choice that says more than its value. */
export function fieldList(fields: readonly FormField[]): string {
  const rows = table(
    fields.map((field) => {
      const { key, title, description } = field;
      return ["", key, describeField(field), [title !== key && title, description].filter(Boolean).join(" · ")];
    }),
  ).split("\n");
  return fields.flatMap(({ choices }, index) => [rows[index], ...choices.flatMap(choiceRow)]).join("\n");
}

function choiceRow(choice: FormChoice): string[] {
  const { value, title, description } = choice;
  if (title !== value) return [`    ${oneLine(value)}: ${describeChoice(choice)}`];
  return description ? [`    ${describeChoice(choice)}`] : [];
}

/** Reads what the user gave for a field. No text gives its default, if any. With `numbered`, 1 is the first choice. */
export function readValue(field: FormField, text: string, { numbered = false } = {}): FormValue | undefined {
  const word = text.trim();
  const value = word === "" ? field.default : parseValue(field, text, numbered);
  const problem = fieldProblem(field, value);
  if (problem) throw new InvalidValue(`${field.key} ${problem}${word ? `, not: ${word}` : "."}`);
  return value;
}

/** Text that is no value of the field's type stays text, which the field then refuses. */
function parseValue({ type, choices }: FormField, text: string, numbered: boolean): FormValue {
  const word = text.trim();
  const pick = (given: string): string =>
    (
      choices.find(({ value }) => value === given) ??
      choices.find(({ title }) => title.toLowerCase() === given.toLowerCase()) ??
      (numbered ? choices[Number(given) - 1] : undefined)
    )?.value ?? given;
  switch (type) {
    case "boolean":
      return /^(y|yes|true)$/i.test(word) || (/^(n|no|false)$/i.test(word) ? false : word);
    case "integer":
      return Number.isSafeInteger(Number(word)) ? Number(word) : word;
    case "number":
      return Number(word);
    case "array":
      return [...new Set(word.split(",").map((each) => pick(each.trim())))];
    case "string":
      return choices.length > 0 ? pick(word) : text;
  }
}
