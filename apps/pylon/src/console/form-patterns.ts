/** A form's `pattern` is an agent's expression, and could run for hours. So it runs only here, and under a time limit. */
import { runInNewContext } from "node:vm";
import type { FormProblem } from "@holdfast/transcript";

/** The time limit cannot stop an expression from being compiled. */
const MAX_PATTERN_LENGTH = 1000;
const FIELD_MS = 200;
const FORM_MS = 1000;

/** The first text that misses its pattern. A pattern that is broken or too slow is left for the agent to check. */
export function findPatternProblem(schema: unknown, content: Record<string, unknown>): FormProblem | undefined {
  const deadline = performance.now() + FORM_MS;
  for (const [key, text] of Object.entries(content)) {
    const pattern: unknown = Object(schema).properties?.[key]?.pattern;
    if (typeof text !== "string" || typeof pattern !== "string" || pattern.length > MAX_PATTERN_LENGTH) continue;
    if (performance.now() > deadline) break;
    if (misses(text, pattern)) return { key, problem: `takes text that matches ${pattern}` };
  }
  return undefined;
}

function misses(text: string, pattern: string): boolean {
  try {
    // JSON Schema asks for the Unicode flag, but many patterns have escapes that only the older syntax allows.
    const expression = compile(pattern, "u") ?? new RegExp(pattern);
    return !runInNewContext("expression.test(text)", { expression, text }, { timeout: FIELD_MS });
  } catch {
    return false;
  }
}

function compile(pattern: string, flags: string): RegExp | undefined {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return undefined;
  }
}
