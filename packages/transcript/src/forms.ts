/** The one reading and checking of ACP's forms, for the daemon, the terminal and the page. */
import type { FormContent } from "@holdfast/protocol";
import { asText, type Fields, fieldsOf, isFields, numberOr, textOr } from "./values.js";

/** One field's value. */
export type FormValue = FormContent[string];

/** One value that a field offers. */
export interface FormChoice {
  value: string;
  title: string;
  description?: string;
}

/** One property of a form's schema. */
export interface FormField {
  key: string;
  title: string;
  description?: string;
  required: boolean;
  type: "string" | "number" | "integer" | "boolean" | "array";
  /** If there are any, the value, or each of an array's, is one of these. */
  choices: FormChoice[];
  /** What a field that the user leaves untouched sends. Without one, it is left out of the answer. */
  default?: FormValue;
  format?: string;
  /** The agent marked it as secret, so the log leaves its value out. */
  secret?: boolean;
  /** The bounds of a number, of a string's length or of an array's. */
  min?: number;
  max?: number;
}

/** What is wrong with one field of an answer. `problem` follows the field's name, as in "takes a number". */
export interface FormProblem {
  key: string;
  problem: string;
}

const BOUNDS: Record<FormField["type"], [min: string, max: string, unit: string]> = {
  string: ["minLength", "maxLength", " characters"],
  number: ["minimum", "maximum", ""],
  integer: ["minimum", "maximum", ""],
  boolean: ["", "", ""],
  array: ["minItems", "maxItems", " choices"],
};

/** A schema's `pattern` is not checked: an agent's expression could stall whoever runs it. */
const FORMATS = new Map<unknown, [wanted: string, fits: (text: string) => boolean]>([
  ["email", ["an email address", (text) => /^[^\s@]+@[^\s@]+$/.test(text)]],
  ["uri", ["a URI", (text) => URL.canParse(text)]],
  ["date", ["a date such as 2026-01-31", isDate]],
  ["date-time", ["a time such as 2026-01-31T09:30:00Z", (text) => isDate(text.slice(0, 10)) && isTime(text.slice(10))]],
]);

function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}

function isTime(text: string): boolean {
  return /^[T ]([01]\d|2[0-3]):[0-5]\d(:[0-6]\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?$/i.test(text);
}

/** The fields of a form's schema, in its order. */
export function readForm(schema: unknown): FormField[] {
  const { properties, required } = fieldsOf(schema);
  const requiredKeys = new Set(Array.isArray(required) ? required : []);
  return Object.entries(fieldsOf(properties)).map(([key, value]) => {
    const property = fieldsOf(value);
    const type = Object.hasOwn(BOUNDS, asText(property.type)) ? (property.type as FormField["type"]) : "string";
    const field: FormField = {
      key,
      title: textOr(property.title) ?? key,
      description: textOr(property.description),
      required: requiredKeys.has(key),
      type,
      choices: type === "array" ? choicesOf(fieldsOf(property.items)) : type === "string" ? choicesOf(property) : [],
      format: textOr(property.format),
      secret: Object.values(fieldsOf(property._meta)).some((vendor) => fieldsOf(vendor).isSecret === true) || undefined,
      min: numberOr(property[BOUNDS[type][0]]),
      max: numberOr(property[BOUNDS[type][1]]),
    };
    // A default that the field itself would refuse is no default.
    const hasDefault = property.default != null && !fieldProblem(field, property.default);
    return hasDefault ? { ...field, default: property.default as FormValue } : field;
  });
}

function choicesOf(schema: Fields): FormChoice[] {
  const list: unknown[] = [schema.oneOf, schema.anyOf, schema.enum].find(Array.isArray) ?? [];
  return list.map((each) => {
    const { title, description } = fieldsOf(each);
    const value = asText(isFields(each) ? each.const : each);
    return { value, title: textOr(title) ?? value, description: textOr(description) };
  });
}

/** What is wrong with a field's value, if anything. `undefined` is a field that was left out. */
export function fieldProblem(field: FormField, value: unknown): string | undefined {
  if (value === undefined) return field.required ? "needs a value" : undefined;
  const wanted = wantedInstead(field, value);
  return wanted && `takes ${wanted}`;
}

function wantedInstead(field: FormField, value: unknown): string | undefined {
  const { type, choices, min, max } = field;
  const outside = (size: number): string | undefined => {
    if (min !== undefined && size < min) return `at least ${min}${BOUNDS[type][2]}`;
    return max !== undefined && size > max ? `at most ${max}${BOUNDS[type][2]}` : undefined;
  };
  const offered = new Set(choices.map((choice) => choice.value));
  const isOffered = (each: unknown): boolean => typeof each === "string" && (offered.size === 0 || offered.has(each));
  const ofThese = `of ${[...offered].join(", ")}`;
  switch (type) {
    case "boolean":
      return typeof value === "boolean" ? undefined : "yes or no";
    case "integer":
      return Number.isInteger(value) ? outside(value as number) : "a whole number";
    case "number":
      return Number.isFinite(value) ? outside(value as number) : "a number";
    case "array":
      if (Array.isArray(value) && value.every(isOffered)) return outside(value.length);
      return offered.size > 0 ? `any ${ofThese}` : "a list of texts";
    case "string": {
      if (typeof value !== "string" || !isOffered(value)) return offered.size > 0 ? `one ${ofThese}` : "text";
      const [wanted, fits] = FORMATS.get(field.format) ?? [];
      return outside([...value].length) ?? (offered.size === 0 && fits && !fits(value) ? wanted : undefined);
    }
  }
}

/** All that is wrong with an answer. It fits the form if there is nothing. */
export function formProblems(fields: readonly FormField[], content: Readonly<Record<string, unknown>>): FormProblem[] {
  const keys = new Set(fields.map(({ key }) => key));
  return [
    ...fields.flatMap((field) => {
      const problem = fieldProblem(field, Object.hasOwn(content, field.key) ? content[field.key] : undefined);
      return problem ? { key: field.key, problem } : [];
    }),
    ...Object.keys(content).flatMap((key) => (keys.has(key) ? [] : { key, problem: "is not in the form" })),
  ];
}
