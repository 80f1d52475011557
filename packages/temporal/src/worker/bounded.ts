/** Cuts what the daemon gives to what a workflow's history should hold. */
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import {
  DaemonCommandError,
  type Diff,
  type EventCursor,
  HoldfastError,
  type PastTurn,
  type PermissionRequest,
  type UnknownChanges,
} from "@holdfast/agent-connection";
import { endingOf, readQuestion } from "@holdfast/transcript";
import type { Changes, PatchPage, Progress, Question, TurnResult } from "../contract.js";

const MAX_RESULT_LENGTH = 16_384;
const MAX_QUESTION_PART_LENGTH = 8_192;
const MAX_FILES = 100;
/** A multiple of 3, so that pages in base64 can be joined. */
const PATCH_PAGE_BYTES = 192 * 1024;
const MAX_PATCH_BYTES = 8 * 1024 * 1024;

/** Temporal's server and other languages' clients may refuse half of a surrogate pair. */
const wellFormed = (text: string): string => Buffer.from(text).toString();

export function progressOf(id: string, turn: PastTurn, cursor: EventCursor): Progress {
  if (turn.status === "failed") {
    // The failure's detail may quote the agent's stderr.
    const { code } = turn.failure;
    const { message } = new DaemonCommandError({ code });
    return { type: "failed", message, code, mayHaveBeenDelivered: turn.mayHaveBeenDelivered !== false };
  }
  const ending = endingOf(turn);
  const result: TurnResult = {
    id,
    ending: ending === "done" || ending === "denied" || ending === "incomplete" ? ending : "cancelled",
    text: wellFormed(turn.text.slice(-MAX_RESULT_LENGTH)),
    textTruncated: turn.text.length > MAX_RESULT_LENGTH,
    durationMs: turn.durationMs,
    cursor,
  };
  if (turn.status !== "completed") return { type: "ended", result };
  const tokens = turn.usage?.totalTokens;
  const totalTokens = typeof tokens === "number" ? tokens : undefined;
  return { type: "ended", result: { ...result, stopReason: turn.stopReason, limit: turn.limit, totalTokens } };
}

export function questionOf(request: PermissionRequest): Question {
  let truncated = false;
  const cut = (text: string): string => {
    truncated ||= text.length > MAX_QUESTION_PART_LENGTH;
    return wellFormed(text.slice(0, MAX_QUESTION_PART_LENGTH));
  };
  const whole = <Value>(value: Value, isSafe = true): Value | undefined => {
    if (isSafe && JSON.stringify(value).length <= MAX_QUESTION_PART_LENGTH) return value;
    truncated = true;
    return undefined;
  };
  const { title, tool, fields = [] } = readQuestion(request);
  const parts = {
    title: cut(title),
    kind: tool && cut(tool.kind),
    input: tool?.input === undefined ? undefined : cut(JSON.stringify(tool.input)),
    options: whole(request.options.map(({ optionId, name, kind }) => ({ optionId, name, kind }))) ?? [],
    form: request.form && whole({ ...request.form.schema }, !fields.some(({ secret }) => secret)),
  };
  return { id: request.requestId, ...parts, truncated };
}

export function changesOf(diff: Diff | UnknownChanges): Changes {
  if (diff.status !== "known") return { status: "unknown", cause: diff.cause };
  const { status, totalFiles, added, removed, totalSkipped, shared, running } = diff;
  const files = diff.files.slice(0, MAX_FILES);
  return {
    status,
    files,
    totalFiles,
    added,
    removed,
    totalSkipped,
    unknownTurns: diff.unknownTurns.length,
    shared,
    running,
  };
}

/** A cursor holds the patch's digest, so that pages of two patches are never joined. */
export async function pageOf(diff: Diff | UnknownChanges, cursor: string | undefined): Promise<PatchPage> {
  if (diff.status !== "known") {
    throw new HoldfastError(
      "changes_unknown",
      `The changes are not known (${diff.cause}). Run holdfast diff on the host for the cause.`,
    );
  }
  const patch = await readPatch(diff);
  const digest = createHash("sha256").update(patch).digest("hex").slice(0, 32);
  const [, known, offset] = /^(\w+):(\d+)$/.exec(cursor ?? `${digest}:0`) ?? [];
  const start = Number(offset);
  if (known !== digest || start > patch.length) {
    throw new HoldfastError(
      "patch_changed",
      "The cursor is not a place in the patch as it is now. Read it from its start.",
    );
  }
  const encoding = isUtf8(patch) ? "utf8" : "base64";
  let end = start + PATCH_PAGE_BYTES;
  // A page of text does not end inside a character.
  while (encoding === "utf8" && (patch[end] ?? 0) >> 6 === 0b10) end--;
  const next = end < patch.length ? `${digest}:${end}` : undefined;
  return { data: patch.toString(encoding, start, end), encoding, totalBytes: patch.length, next };
}

async function readPatch(diff: Diff): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  let length = 0;
  for await (const piece of diff.patch()) {
    length += piece.length;
    if (length > MAX_PATCH_BYTES) {
      throw new HoldfastError(
        "patch_too_large",
        "A patch of over 8 MiB is too large for a history. Read it on the host, or have the agent push its branch.",
      );
    }
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}
