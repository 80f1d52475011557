import type { ApprovalPolicy } from "@holdfast/agent-connection";
import { usageError } from "../failure.js";

export const POLICIES: readonly ApprovalPolicy[] = ["all", "reads", "none", "ask"];
/** The longest delay that a timer can hold. */
const MAX_SECONDS = 2_147_483;
export const MAX_ID_LENGTH = 128;
const MAX_NOTE_LENGTH = 16_384;
const UNIT_SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400 };

export function parsePolicy(text: string | undefined): ApprovalPolicy | undefined {
  const policy = POLICIES.find((each) => each === text);
  if (text !== undefined && !policy) throw usageError(`--approve takes one of ${POLICIES.join(", ")}, not: ${text}`);
  return policy;
}

/** Reads an option's seconds as milliseconds. */
export function parseDurationMs(option: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const seconds = /^(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : 0;
  if (seconds <= 0 || seconds > MAX_SECONDS) {
    throw usageError(`--${option} takes seconds, above 0 and up to ${MAX_SECONDS}, not: ${text}`);
  }
  return Math.ceil(seconds * 1000);
}

/** Seconds, or a number with its unit. 0 is never. */
export function parseParkAfterMs(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const [, count, unit = "s"] = /^(\d+(?:\.\d+)?)([smhd])?$/.exec(text === "never" ? "0" : text) ?? [];
  const seconds = Number(count) * (UNIT_SECONDS[unit] ?? 1);
  if (!(seconds <= MAX_SECONDS))
    throw usageError(`--park-after takes a time such as 90s, 30m or 2h, up to 24d, or never, not: ${text}`);
  return Math.ceil(seconds * 1000);
}

export function parseId(option: string, text: string | undefined): string | undefined {
  if (text === "" || (text?.length ?? 0) > MAX_ID_LENGTH)
    throw usageError(`--${option} takes 1 to ${MAX_ID_LENGTH} characters.`);
  return text;
}

/** A note is the words that remain. */
export function parseNote(words: readonly string[]): string | undefined {
  const note = words.join(" ").trim();
  if (note.length > MAX_NOTE_LENGTH) throw usageError(`A note has up to ${MAX_NOTE_LENGTH} characters.`);
  return note || undefined;
}
