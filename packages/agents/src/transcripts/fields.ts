/** No agent promises its transcript's format, so every field is read as if it could be anything. */

export function fieldsOf(value: unknown): Record<string, unknown> {
  return Object(value) as Record<string, unknown>;
}

export function listOf(value: unknown): Record<string, unknown>[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

/** The values that are text, and not empty. */
export function textsOf(...values: unknown[]): string[] {
  return values.filter((value): value is string => typeof value === "string" && value !== "");
}

/** The texts of a message's content, which is a string or a list of blocks. */
export function textsIn(content: unknown): string[] {
  return [...textsOf(content), ...listOf(content).flatMap(({ text }) => textsOf(text))];
}
