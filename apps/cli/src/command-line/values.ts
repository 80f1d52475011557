import type { ApprovalPolicy, PermissionRules } from "@holdfast/agent-connection";
import { ConfigError, joinRules, VALUE_PARSERS } from "@holdfast/config";
import { usageError } from "../failure.js";
import type { Options } from "./options.js";

export const POLICIES: readonly ApprovalPolicy[] = ["all", "reads", "none", "ask"];
export const MAX_ID_LENGTH = 128;
const MAX_NOTE_LENGTH = 16_384;

export function parsePolicy(text: string | undefined): ApprovalPolicy | undefined {
  return parseOption("approve", text, VALUE_PARSERS.policy);
}

/** The rules of `--allow`, `--ask` and `--deny`, if there are any. */
export function parseRules(options: Options): PermissionRules | undefined {
  const read = (effect: keyof PermissionRules): string[] | undefined =>
    options[effect]?.flatMap((text) => parseOption(effect, text, VALUE_PARSERS.rule) ?? []);
  return joinRules({ allow: read("allow"), ask: read("ask"), deny: read("deny") });
}

/** Reads an option's seconds, or its number with a unit, as milliseconds. */
export function parseDurationMs(option: string, text: string | undefined): number | undefined {
  return parseOption(option, text, VALUE_PARSERS.timeoutMs, "Or add the unit s, m, h, d or w, as in 5m.");
}

/** Seconds, or a number with its unit. 0 is never. */
export function parseParkAfterMs(text: string | undefined): number | undefined {
  return parseOption("park-after", text, VALUE_PARSERS.parkAfterMs);
}

export function parseTurn(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^[1-9]\d{0,8}$/.test(text)) throw usageError(`--turn takes a turn's number, from 1, not: ${text}`);
  return Number(text);
}

export function parseId(option: string, text: string | undefined): string | undefined {
  return parseOption(option, text, VALUE_PARSERS.id);
}

export function parseSystemPrompt(text: string | undefined): string | undefined {
  return parseOption("system-prompt", text, VALUE_PARSERS.systemPrompt);
}

function parseOption<Value>(
  option: string,
  text: string | undefined,
  parse: (text: string) => Value,
  next?: string,
): Value | undefined {
  try {
    return text === undefined ? undefined : parse(text);
  } catch (error) {
    throw error instanceof ConfigError ? usageError(`--${option} ${error.message}`, next) : error;
  }
}

/** A note is the words that remain. */
export function parseNote(words: readonly string[]): string | undefined {
  const note = words.join(" ").trim();
  if (note.length > MAX_NOTE_LENGTH) throw usageError(`A note has up to ${MAX_NOTE_LENGTH} characters.`);
  return note || undefined;
}
