import type { ApprovalPolicy } from "@holdfast/agent-connection";
import { usageError } from "../failure.js";
import { parseDuration } from "./duration.js";

export const POLICIES: readonly ApprovalPolicy[] = ["all", "reads", "none", "ask"];
/** The longest delay that a timer can hold. */
const MAX_SECONDS = 2_147_483;
export const MAX_ID_LENGTH = 128;
const MAX_NOTE_LENGTH = 16_384;

export function parsePolicy(text: string | undefined): ApprovalPolicy | undefined {
  const policy = POLICIES.find((each) => each === text);
  if (text !== undefined && !policy) throw usageError(`--approve takes one of ${POLICIES.join(", ")}, not: ${text}`);
  return policy;
}

/** Reads an option's seconds, or its number with a unit, as milliseconds. */
export function parseDurationMs(option: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const ms = parseDuration(text);
  if (!ms || ms > MAX_SECONDS * 1000) {
    throw usageError(`--${option} takes seconds, above 0 and up to ${MAX_SECONDS}, not: ${text}`);
  }
  return ms;
}

/** Seconds, or a number with its unit. 0 is never. */
export function parseParkAfterMs(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const ms = text === "never" ? 0 : parseDuration(text);
  if (ms === undefined || ms > MAX_SECONDS * 1000)
    throw usageError(`--park-after takes a time such as 90s, 30m or 2h, up to 24d, or never, not: ${text}`);
  return ms;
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
