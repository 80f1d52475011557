/** The daemon checks only the kind of an agent's update, so every other field is read through these. */

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function listOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

export function textOr(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function numberOr(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}

/** A field that should be text. Anything else is shown as its JSON. */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : value == null ? "" : JSON.stringify(value);
}
