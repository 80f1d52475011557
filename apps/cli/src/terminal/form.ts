import type { FormContent, PermissionRequest } from "@holdfast/agent-connection";
import { fieldsOf, textOr } from "../json.js";
import { asText } from "../output/text.js";

type Value = FormContent[string];

/** One property of an ACP form's schema. */
export interface Field {
  key: string;
  title: string;
  description: string | undefined;
  required: boolean;
  choices: { value: string; title: string }[];
  schema: Record<string, unknown>;
}

export class InvalidValue extends Error {}

/** The fields of a request that is a form, and else nothing. */
export function formFields({ form }: PermissionRequest): Field[] | undefined {
  if (!form) return undefined;
  const { properties, required } = fieldsOf(form.schema);
  return Object.entries(fieldsOf(properties)).map(([key, value]) => {
    const schema = fieldsOf(value);
    return {
      key,
      title: textOr(schema.title) ?? key,
      description: textOr(schema.description),
      required: Array.isArray(required) && required.includes(key),
      choices: choicesOf(schema.type === "array" ? fieldsOf(schema.items) : schema),
      schema,
    };
  });
}

function choicesOf(schema: Record<string, unknown>): Field["choices"] {
  const list = [schema.enum, schema.oneOf, schema.anyOf].find(Array.isArray) ?? [];
  return list.map((each: unknown) => {
    const value = asText(fieldsOf(each).const ?? each);
    return { value, title: textOr(fieldsOf(each).title) ?? value };
  });
}

/** What a field takes, in a few words. */
export function describeField({ schema, choices, required }: Field, listChoices = true): string {
  const values = listChoices ? `of ${choices.map(({ value }) => value).join(", ")}` : "of these";
  const plain = schema.type === "boolean" ? "yes or no" : (textOr(schema.format) ?? textOr(schema.type) ?? "string");
  const kind = schema.type === "array" ? `any ${values}, with commas` : choices.length > 0 ? `one ${values}` : plain;
  if (schema.default != null) return `${kind}; default ${asText(schema.default)}`;
  return required ? kind : `${kind}; optional`;
}

/** Reads what the user gave for a field. No text gives its default, if any. With `numbered`, 1 is the first choice. */
export function readValue(field: Field, text: string, { numbered = false } = {}): Value | undefined {
  const { schema, key, choices } = field;
  const word = text.trim();
  const refuse = (wanted: string): never => {
    throw new InvalidValue(`${key} takes ${wanted}${word && `, not: ${word}`}`);
  };
  const bound = (size: number, least: unknown, most: unknown, unit: string): void => {
    if (typeof least === "number" && size < least) refuse(`at least ${least}${unit}`);
    if (typeof most === "number" && size > most) refuse(`at most ${most}${unit}`);
  };
  const pick = (given: string): string =>
    (
      choices.find(({ value }) => value === given) ??
      choices.find(({ title }) => title.toLowerCase() === given.toLowerCase()) ??
      (numbered ? choices[Number(given) - 1] : undefined)
    )?.value ?? refuse(describeField(field));

  if (word === "") {
    if (field.required && schema.default == null) throw new InvalidValue(`${key} needs a value.`);
    return (schema.default ?? undefined) as Value | undefined;
  }
  if (schema.type === "boolean") {
    return /^(y|yes|true)$/i.test(word) || (/^(n|no|false)$/i.test(word) ? false : refuse("yes or no"));
  }
  if (schema.type === "number" || schema.type === "integer") {
    const number = Number(word);
    if (schema.type === "integer" && !Number.isSafeInteger(number)) refuse("a whole number");
    if (!Number.isFinite(number)) refuse("a number");
    bound(number, schema.minimum, schema.maximum, "");
    return number;
  }
  if (schema.type === "array") {
    const words = word.split(",").map((each) => each.trim());
    const values = [...new Set(choices.length > 0 ? words.map(pick) : words)];
    bound(values.length, schema.minItems, schema.maxItems, " choices");
    return values;
  }
  if (choices.length > 0) return pick(word);
  bound([...text].length, schema.minLength, schema.maxLength, " characters");
  return text;
}
