import type { Database } from "./database.js";
import { StoreError } from "./store-error.js";
import { applyPatches, type Patch } from "./text-patch.js";
import { firstSequence, joinUpdates, splitUpdates, storedUpdates, type UpdateRow } from "./update-rows.js";

const MAX_RECENT_CHARS = 8 * 1024 * 1024;

interface PatchRow {
  sequence: number;
  base: number;
  json: string;
}

const PATCHES = "SELECT sequence, base, json FROM log_patches WHERE session_id = ? AND sequence BETWEEN ? AND ?";

/** Gives back the output that `OutputPacker` took from a log's rows. It only reads, so any connection can have one. */
export class OutputExpander {
  readonly #database: Database;
  /** The updates that it made last, so that reading on costs one patch for each. */
  readonly #recent = new Map<string, string>();
  #recentChars = 0;

  constructor(database: Database) {
    this.#database = database;
  }

  /** A stored row's JSON as it was appended. Beside a writer, call it while the read that gave the row is still open. */
  expand(sessionId: string, row: UpdateRow): string {
    if (!row.json.includes('"tool_call_update"')) return row.json;
    const first = firstSequence(row);
    const patches = this.#database.all<PatchRow>(`${PATCHES} ORDER BY sequence`, sessionId, first, row.sequence);
    if (patches.length === 0) return row.json;
    const updates = splitUpdates(row.json);
    for (const patch of patches) updates[patch.sequence - first] = this.#make(sessionId, patch);
    return joinUpdates(updates);
  }

  #make(sessionId: string, newest: PatchRow): string {
    const chain: Patch[] = [];
    let text: string | undefined;
    for (let patch: PatchRow | undefined = newest; patch; ) {
      const base: number = patch.base;
      if (base >= patch.sequence) throw new StoreError("a tool's stored output is damaged");
      chain.push(JSON.parse(patch.json) as Patch);
      text = this.#take(`${sessionId} ${base}`);
      if (text !== undefined) break;
      patch = this.#patchAt(sessionId, base);
      if (patch) continue;
      const { updates, index } = storedUpdates(this.#database, sessionId, base);
      text = updates[index];
    }
    const json = applyPatches(chain, text as string);
    this.#remember(`${sessionId} ${newest.sequence}`, json);
    return json;
  }

  #patchAt(sessionId: string, sequence: number): PatchRow | undefined {
    return this.#database.all<PatchRow>(PATCHES, sessionId, sequence, sequence)[0];
  }

  #take(key: string): string | undefined {
    const json = this.#recent.get(key);
    this.#recent.delete(key);
    this.#recentChars -= json?.length ?? 0;
    return json;
  }

  #remember(key: string, json: string): void {
    this.#take(key);
    for (const oldest of this.#recent.keys()) {
      if (this.#recentChars + json.length <= MAX_RECENT_CHARS) break;
      this.#take(oldest);
    }
    this.#recent.set(key, json);
    this.#recentChars += json.length;
  }
}
