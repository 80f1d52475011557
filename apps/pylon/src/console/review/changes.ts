/** A session's changes as the page gets them: the files, and as many of their patches as are quick to send. */
import type * as sdk from "@holdfast/agent-connection";
import { PylonError } from "../../session/errors.js";
import { toPageError } from "../page-words.js";
import { decode, type Section, sectionsOf } from "./patch-sections.js";

const MAX_LISTED_FILES = 5000;
const MAX_LISTED_SKIPPED = 100;
/** A patch over this, or one that comes after that many bytes in all, is read when the user asks for it. */
const EAGER_FILE_BYTES = 128 * 1024;
const EAGER_TOTAL_BYTES = 2 * 1024 * 1024;
const MAX_FILE_BYTES = 4 * 1024 * 1024;

export interface FilePatch {
  /** Unified hunks, with no header. */
  text: string;
  isUtf8: boolean;
  oldMode?: string;
  newMode?: string;
}

export interface ReviewFile extends sdk.ChangedFile {
  /** Its path, and a count if another's reads the same, as two names that are not UTF-8 can. */
  key: string;
  patch?: FilePatch;
}

export interface Changes extends Omit<sdk.DiffSummary, "files"> {
  files: ReviewFile[];
  /** Why the patches could not be read. */
  problem?: string;
}

function keyMaker(): (path: string) => string {
  const counts = new Map<string, number>();
  return (path) => {
    const count = counts.get(path) ?? 0;
    counts.set(path, count + 1);
    return count === 0 ? path : `${path}\0${count}`;
  };
}

/** One section for each file. Git gives two for a file that became a link, or the reverse. */
async function* byKey(diff: sdk.Diff): AsyncGenerator<[key: string, Section]> {
  const keyOf = keyMaker();
  const keyed = (section: Section): [string, Section] => [
    keyOf(Buffer.from(section.name, "latin1").toString()),
    section,
  ];
  let held: Section | undefined;
  for await (const section of sectionsOf(diff.patch())) {
    if (held?.name === section.name) {
      held = { ...held, hunks: held.hunks + section.hunks, newMode: section.newMode };
      continue;
    }
    if (held) yield keyed(held);
    held = section;
  }
  if (held) yield keyed(held);
}

function patchOf({ hunks, oldMode, newMode }: Section): FilePatch {
  return { ...decode(hunks), oldMode, newMode };
}

export async function readChanges(diff: sdk.Diff): Promise<Changes> {
  const { patch: _, ...summary } = diff;
  const keyOf = keyMaker();
  const files = diff.files.slice(0, MAX_LISTED_FILES).map((file): ReviewFile => ({ ...file, key: keyOf(file.path) }));
  const changes = { ...summary, files, skipped: diff.skipped.slice(0, MAX_LISTED_SKIPPED) };
  const unread = new Map(files.map((file) => [file.key, file]));
  let room = EAGER_TOTAL_BYTES;
  try {
    for await (const [key, section] of byKey(diff)) {
      const file = unread.get(key);
      unread.delete(key);
      if (file && section.hunks.length <= EAGER_FILE_BYTES) {
        file.patch = patchOf(section);
        room -= section.hunks.length;
      }
      if (room <= 0 || unread.size === 0) return changes;
    }
  } catch (error) {
    return { ...changes, problem: toPageError(error).message };
  }
  // Git's patch has no word of a file of which only the permissions changed, other than the executable one.
  for (const file of unread.values()) file.patch = { text: "", isUtf8: true };
  return changes;
}

export async function readFilePatch(diff: sdk.Diff, wanted: string): Promise<FilePatch> {
  for await (const [key, section] of byKey(diff)) {
    if (key !== wanted) continue;
    if (section.hunks.length <= MAX_FILE_BYTES) return patchOf(section);
    throw new PylonError("patch_too_large", "This file's diff is over 4 MiB, too large to show. Open it in an editor.");
  }
  throw new PylonError("unknown_file", "No lines of this file differ now.");
}
