import { basename } from "node:path";
import type { ApprovalPolicy } from "@holdfast/agent-connection";
import { CliError, usageError } from "./failure.js";

const POLICIES: readonly ApprovalPolicy[] = ["all", "reads", "none", "ask"];
/** The longest delay that a timer can hold. */
const MAX_SECONDS = 2_147_483;
const MAX_NAME_LENGTH = 256;
const MAX_ID_LENGTH = 128;
const MAX_NOTE_LENGTH = 16_384;
const NAME_STEM_LENGTH = 40;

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

export function parsePromptId(text: string | undefined): string | undefined {
  if (text !== undefined && text.length > MAX_ID_LENGTH)
    throw usageError(`--id takes up to ${MAX_ID_LENGTH} characters.`);
  return text;
}

export function currentDirectory(): string {
  try {
    return process.cwd();
  } catch {
    throw new CliError("directory_not_found", "The current directory no longer exists. Change to one that does.");
  }
}

/** The given name, or else that of the current directory's own session: its last part and a hash of its path. */
export function sessionName(given: string | undefined, directoryOf: () => string = currentDirectory): string {
  if (given === undefined) {
    const directory = directoryOf();
    const letters = [
      ...basename(directory)
        .replace(/[^\w.\u00c0-\u1fff\u3040-\uffff]+/g, "-")
        .replace(/^-|-$/g, ""),
    ];
    const stem = letters.slice(0, NAME_STEM_LENGTH).join("") || "dir";
    // Loaded only here, as it adds 10 ms to a command.
    const { createHash } = process.getBuiltinModule("node:crypto");
    return `${stem}-${createHash("sha256").update(directory).digest("hex").slice(0, 10)}`;
  }
  if (given === "" || given.length > MAX_NAME_LENGTH || /\p{Cc}/u.test(given)) {
    throw usageError(`A session's name has 1 to ${MAX_NAME_LENGTH} characters, and no control characters.`);
  }
  return given;
}

/** A note is the words that remain. */
export function parseNote(words: readonly string[]): string | undefined {
  const note = words.join(" ").trim();
  if (note.length > MAX_NOTE_LENGTH) throw usageError(`A note has up to ${MAX_NOTE_LENGTH} characters.`);
  return note || undefined;
}
