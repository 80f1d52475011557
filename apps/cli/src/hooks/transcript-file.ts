/**
 * A hook tells little of its turn, so the rest is read from the provider's transcript. None promises that format: what
 * cannot be found is left out, and the event is recorded all the same.
 */
import { closeSync, openSync, readSync, statSync } from "node:fs";
import type { ProviderEvent } from "@holdfast/agent-connection";
import type { TranscriptEntry } from "@holdfast/agents";
import { fieldsOf, parseJson } from "../json.js";
import type { Provider } from "./providers.js";

/** How much of a transcript's end is read. */
const TRANSCRIPT_TAIL_BYTES = 8 * 1024 * 1024;

export type Turn = NonNullable<ProviderEvent["turn"]>;

export interface TranscribedTurn extends Turn {
  /** The provider's ids for it, in order. A prompt that joins a running turn may bring another. */
  ids: string[];
}

/** It is 0 for anything but a plain file, as reading a pipe could hang. */
export function transcriptSize(path: string): number {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.size : 0;
  } catch {
    return 0;
  }
}

/** The transcript's turns, latest first. Only the lines of those that are taken are parsed. */
export function* readTurns({ readTranscriptEntry }: Provider, path: string | null): Generator<TranscribedTurn, void> {
  if (!path || !readTranscriptEntry) return;
  let entries: TranscriptEntry[] = [];
  for (const line of readTail(path).split("\n").reverse()) {
    const entry = readTranscriptEntry(fieldsOf(parseJson(line)));
    entries.push(entry);
    if (!entry.beginsTurn) continue;
    yield turnOf(entries.reverse());
    entries = [];
  }
  yield turnOf(entries.reverse());
}

function turnOf(entries: readonly TranscriptEntry[]): TranscribedTurn {
  const failed = new Set<string | undefined>(entries.flatMap(({ failedToolIds = [] }) => failedToolIds));
  const edits = entries.flatMap(({ edits = [] }) => edits).filter(({ toolId }) => !failed.has(toolId));
  return {
    ids: [...new Set(entries.flatMap(({ turnId }) => turnId ?? []))],
    prompt: [...new Set(entries.flatMap(({ prompt }) => prompt || []))].join("\n\n") || undefined,
    answer: entries.findLast(({ answer }) => answer)?.answer,
    files: [...new Set(edits.map(({ path }) => path))],
    // An agent that answers after an error has recovered from it.
    outcome: entries.findLast(({ outcome, answer }) => outcome || answer)?.outcome,
  };
}

function readTail(path: string): string {
  const size = transcriptSize(path);
  if (size === 0) return "";
  const buffer = Buffer.allocUnsafe(Math.min(size, TRANSCRIPT_TAIL_BYTES));
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    return buffer.toString("utf8", 0, readSync(file, buffer, 0, buffer.length, size - buffer.length));
  } catch {
    return "";
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
