/**
 * Some tools send their whole output again in each update. Once a later update has replaced it, an update stays in the
 * log without its output, which is valid ACP for any release, and `log_patches` says how to make it from the one before.
 */
import type { Database } from "./database.js";
import type { LogRow } from "./records.js";
import { makePatch } from "./text-patch.js";
import { firstSequence, joinUpdates, splitUpdates, storedUpdates } from "./update-rows.js";

/** A smaller update would save less than its patch costs. */
const MIN_UPDATE_CHARS = 512;
/** An update stays whole if making it would read more than this many times its size. */
const MAX_READ_FACTOR = 4;
/** What one more patch costs to look up, as characters read. */
const LOOKUP_CHARS = 256;
/** In one session. Past this, the output that has been quiet for longest is forgotten, and stays whole. */
const MAX_FOLLOWED_OUTPUTS = 256;
/** A tool's id may mean another call after these. */
const BOUNDARIES: readonly string[] = ["turn_started", "turn_ended", "state_changed", "conversation_replaced"];
/** An update replaces only the fields that it has, so each combination is followed by itself. */
const FIELD_SETS = ["content", "rawOutput", "content,rawOutput"];

type Fields = Record<string, unknown>;

/** The latest update with a tool's output. It is whole in the log. */
interface Latest {
  sequence: number;
  json: string;
  readChars: number;
  /** What to store once it is replaced. */
  packed?: { bare: string; base: number; patch: string };
}

/** It keeps its state in memory only: after a restart, each tool's next update stays whole and begins a new chain. */
export class OutputPacker {
  readonly #database: Database;
  readonly #sessions = new Map<string, { head: number; outputs: Map<string, Latest> }>();

  constructor(database: Database) {
    this.#database = database;
  }

  /** Takes each row just before it is appended, packs the updates that it replaces, and gives the JSON to store for it. */
  pack(sessionId: string, row: LogRow): string {
    const first = firstSequence(row);
    const known = this.#sessions.get(sessionId);
    // If the row does not follow the last one, a commit has failed.
    const goesOn = known?.head === first - 1 && !BOUNDARIES.includes(row.type);
    const outputs = goesOn ? known.outputs : new Map<string, Latest>();
    const mayMatter = outputs.size > 0 || row.json.length >= MIN_UPDATE_CHARS;
    const hasTools = mayMatter && row.type === "acp_updates" && row.json.includes("tool_call");
    const json = hasTools ? this.#packUpdates(sessionId, row, outputs) : row.json;
    if (outputs.size > 0) this.#sessions.set(sessionId, { head: row.sequence, outputs });
    else this.#sessions.delete(sessionId);
    return json;
  }

  #packUpdates(sessionId: string, row: LogRow, outputs: Map<string, Latest>): string {
    const first = firstSequence(row);
    const updates = splitUpdates(row.json);
    if (updates.length !== row.count) {
      outputs.clear();
      return row.json;
    }
    const earlier = new Map<number, string>();
    let isChanged = false;
    for (const [index, json] of updates.entries()) {
      const replaced = follow(outputs, first + index, json);
      if (!replaced?.packed) continue;
      const { bare, base, patch } = replaced.packed;
      const sql = "INSERT INTO log_patches (session_id, sequence, base, json) VALUES (?, ?, ?, ?)";
      this.#database.run(sql, sessionId, replaced.sequence, base, patch);
      if (replaced.sequence < first) earlier.set(replaced.sequence, bare);
      else {
        updates[replaced.sequence - first] = bare;
        isChanged = true;
      }
    }
    this.#rewrite(sessionId, earlier);
    return isChanged ? joinUpdates(updates) : row.json;
  }

  /** Writes each row once, however many of its updates change. */
  #rewrite(sessionId: string, changes: Map<number, string>): void {
    for (const sequence of changes.keys()) {
      const { row, updates } = storedUpdates(this.#database, sessionId, sequence);
      const first = firstSequence(row);
      const json = joinUpdates(updates.map((update, index) => changes.get(first + index) ?? update));
      for (const index of updates.keys()) changes.delete(first + index);
      this.#database.run(
        "UPDATE log SET json = ? WHERE session_id = ? AND sequence = ?",
        json,
        sessionId,
        row.sequence,
      );
    }
  }
}

/** Notes one update, and gives the one whose output it replaces. */
function follow(outputs: Map<string, Latest>, sequence: number, json: string): Latest | undefined {
  if ((outputs.size === 0 && json.length < MIN_UPDATE_CHARS) || !json.includes("tool_call")) return undefined;
  const update = JSON.parse(json) as Fields;
  const { sessionUpdate, toolCallId, status, content, rawOutput } = update;
  if (typeof toolCallId !== "string") return undefined;
  if (sessionUpdate !== "tool_call" && sessionUpdate !== "tool_call_update") return undefined;
  const fields = [Array.isArray(content) && "content", rawOutput != null && "rawOutput"].filter(Boolean).join();
  const key = `${fields} ${toolCallId}`;
  const previous = sessionUpdate === "tool_call" ? undefined : outputs.get(key);
  outputs.delete(key);
  if (sessionUpdate === "tool_call" || status === "completed" || status === "failed") {
    for (const each of FIELD_SETS) outputs.delete(`${each} ${toolCallId}`);
  } else if (fields !== "" && json.length >= MIN_UPDATE_CHARS) {
    outputs.set(key, { sequence, json, readChars: json.length, ...(previous && packing(previous, json, update)) });
    if (outputs.size > MAX_FOLLOWED_OUTPUTS) outputs.delete(outputs.keys().next().value as string);
  }
  return previous;
}

/** How to store an update as a patch of `previous`, if that saves space and is still quick to read. */
function packing(previous: Latest, json: string, update: Fields): Pick<Latest, "readChars" | "packed"> | undefined {
  const patch = JSON.stringify(makePatch(previous.json, json));
  const bare = JSON.stringify(withoutOutput(update));
  const readChars = previous.readChars + patch.length + LOOKUP_CHARS;
  if (patch.length + bare.length + LOOKUP_CHARS > json.length || readChars > MAX_READ_FACTOR * json.length) return;
  return { readChars, packed: { bare, base: previous.sequence, patch } };
}

/** Readers keep a diff or a terminal that later content leaves out, so those stay. */
function withoutOutput({ content, rawOutput: _, ...rest }: Fields): Fields {
  const kept = Array.isArray(content) ? content.filter((part: Fields | null) => part?.type !== "content") : [];
  return kept.length > 0 ? { ...rest, content: kept } : rest;
}
