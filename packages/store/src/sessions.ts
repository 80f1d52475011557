import { asKey, type Database } from "./database.js";
import { loadPermissions, savePermissions } from "./open-requests.js";
import type { Phase, PromptRecord, SessionOutline, SessionRecord, Step, StoredSession } from "./records.js";
import { removalTable } from "./removals.js";
import { storedJson, withRealDirectory, withRealPolicy } from "./stand-ins.js";
import { StoreError } from "./store-error.js";

const KNOWN_STATES: Record<Phase["state"], true> = {
  new: true,
  starting: true,
  live: true,
  external: true,
  parked: true,
  lost: true,
  blocked: true,
  closed: true,
};
const KNOWN_STEPS: Record<Step["name"], true> = {
  spawning: true,
  initializing: true,
  binding: true,
  settling: true,
  serving: true,
  stopping: true,
  exited: true,
};

/** The tables with at most one row for each session. */
const PART_TABLES = {
  binding: "bindings",
  guard: "guards",
  incarnation: "incarnations",
  permissions: "permissions",
} as const;
type Part = keyof typeof PART_TABLES;

/** The fields of a record that an outline goes without. Some of them hold kilobytes. */
const DETAILS = [
  ...["conversation", "failure", "restore", "skippedLines", "stderrTail", "settings", "usage", "mcp"],
  ...["startTimeoutMs", "startup.systemPrompt", "title", "firstPrompt"],
];

const OUTLINES = `
  SELECT json_object(
    'record', json_remove(sessions.json, ${DETAILS.map((field) => `'$.${field}'`).join(", ")}),
    'binding', iif(bindings.json IS NULL, NULL, json_object('agentSessionId', bindings.json -> 'agentSessionId')),
    'guard', json(guards.json),
    'incarnation', json(incarnations.json)
  ) AS json
  FROM sessions LEFT JOIN bindings ON bindings.session_id = id LEFT JOIN guards ON guards.session_id = id
    LEFT JOIN incarnations ON incarnations.session_id = id
  ORDER BY sessions.rowid`;

function checked(outline: SessionOutline): SessionOutline {
  const { record, incarnation } = outline;
  if (!Object.hasOwn(KNOWN_STATES, record?.phase?.state)) throw new StoreError("a session is in an unknown state");
  if (incarnation && !Object.hasOwn(KNOWN_STEPS, incarnation.step?.name)) {
    throw new StoreError("a session's agent is at an unknown step");
  }
  return { ...outline, record: withRealDirectory(withRealPolicy(record)) };
}

/** Sessions, with their bindings, guards, incarnations, prompts and open permission requests. */
export interface SessionTable {
  /** Every session, oldest first. It refuses a state that this release does not know. */
  outlines(): SessionOutline[];
  load(sessionId: string): StoredSession;
  /** Every session in full, oldest first. */
  loadAll(): StoredSession[];
  /** Writes the parts of `next` that are not the same objects as in `previous`. Prompts are written separately. */
  save(next: StoredSession, previous: StoredSession | undefined): void;
  /** Deletes a session, and leaves its log to the removals. The journal keeps its commands, so that a resend still runs nothing. */
  remove(sessionId: string): void;
  /** Adds a prompt with its content: the JSON of its ACP blocks. */
  addPrompt(sessionId: string, prompt: PromptRecord, contentJson: string): void;
  /** The content is deleted once the prompt is delivered or has ended. */
  updatePrompt(sessionId: string, prompt: PromptRecord): void;
  /** Moves a waiting prompt to the end of the queue. Every release reads the queue in this order. */
  requeuePrompt(sessionId: string, promptId: string): void;
  promptContent(sessionId: string, promptId: string): string;
  findPrompt(sessionId: string, promptId: string): PromptRecord | undefined;
  /** The latest correlated prompts that have ended, newest first. */
  latestEndedPrompts(sessionId: string, limit: number): PromptRecord[];
}

export function sessionTable(database: Database): SessionTable {
  function loadPart<Name extends Part>(part: Name, sessionId: string): StoredSession[Name] | undefined {
    const sql = `SELECT json FROM ${PART_TABLES[part]} WHERE session_id = ?`;
    return database.allJson<StoredSession[Name]>(sql, sessionId)[0];
  }

  function savePart(part: Part, sessionId: string, value: object | null): void {
    const table = PART_TABLES[part];
    if (value === null) {
      database.run(`DELETE FROM ${table} WHERE session_id = ?`, sessionId);
    } else {
      const sql = `INSERT INTO ${table} (session_id, json) VALUES (?, ?) ON CONFLICT DO UPDATE SET json = excluded.json`;
      database.run(sql, sessionId, JSON.stringify(value));
    }
  }

  const table: SessionTable = {
    outlines: () => database.allJson<SessionOutline>(OUTLINES).map(checked),

    loadAll: () => table.outlines().map(({ record }) => table.load(record.id)),

    load(sessionId) {
      const [record] = database.allJson<SessionRecord>("SELECT json FROM sessions WHERE id = ?", sessionId);
      if (!record) throw new StoreError("a session's record is missing");
      const openPrompts = "SELECT json FROM prompts WHERE session_id = ? AND ended = 0 ORDER BY ordinal";
      return {
        record: withRealDirectory(withRealPolicy(record)),
        binding: loadPart("binding", sessionId) ?? null,
        guard: loadPart("guard", sessionId) ?? null,
        incarnation: loadPart("incarnation", sessionId) ?? null,
        prompts: database.allJson<PromptRecord>(openPrompts, sessionId).map(withRealPolicy),
        permissions: loadPermissions(database, sessionId),
      };
    },

    save(next, previous) {
      const { id, name } = next.record;
      if (!previous) {
        database.run("INSERT INTO sessions (id, name, json) VALUES (?, ?, ?)", id, name, storedJson(next.record));
      } else if (next.record !== previous.record) {
        database.run("UPDATE sessions SET json = ? WHERE id = ?", storedJson(next.record), id);
      }
      for (const part of Object.keys(PART_TABLES) as Part[]) {
        if (next[part] === previous?.[part]) continue;
        if (part === "permissions") savePermissions(database, id, next.permissions);
        else savePart(part, id, next[part]);
      }
    },

    remove(sessionId) {
      for (const table of Object.values(PART_TABLES)) {
        database.run(`DELETE FROM ${table} WHERE session_id = ?`, sessionId);
      }
      database.run("DELETE FROM sessions WHERE id = ?", sessionId);
      removalTable(database).add(sessionId);
    },

    addPrompt(sessionId, prompt, contentJson) {
      const sql = "INSERT INTO prompts (session_id, key, correlated, ended, json, content) VALUES (?, ?, ?, 0, ?, ?)";
      database.run(sql, sessionId, asKey(prompt.id), Number(prompt.correlated), storedJson(prompt), contentJson);
    },

    updatePrompt(sessionId, prompt) {
      const waits = prompt.turn === null && prompt.outcome === null;
      database.run(
        "UPDATE prompts SET json = ?, ended = ?, content = iif(?, content, NULL) WHERE session_id = ? AND key = ?",
        storedJson(prompt),
        Number(prompt.outcome !== null),
        Number(waits),
        sessionId,
        asKey(prompt.id),
      );
    },

    requeuePrompt(sessionId, promptId) {
      const sql =
        "UPDATE prompts SET ordinal = (SELECT max(ordinal) + 1 FROM prompts) WHERE session_id = ? AND key = ?";
      database.run(sql, sessionId, asKey(promptId));
    },

    promptContent(sessionId, promptId) {
      const sql = "SELECT content FROM prompts WHERE session_id = ? AND key = ?";
      const content = database.all<{ content: string | null }>(sql, sessionId, asKey(promptId))[0]?.content;
      if (!content) throw new StoreError("a waiting prompt has no content");
      return content;
    },

    findPrompt(sessionId, promptId) {
      const sql = "SELECT json FROM prompts WHERE session_id = ? AND key = ?";
      return database.allJson<PromptRecord>(sql, sessionId, asKey(promptId)).map(withRealPolicy)[0];
    },

    latestEndedPrompts(sessionId, limit) {
      const sql = `SELECT json FROM prompts WHERE session_id = ? AND ended = 1 AND correlated = 1
                   ORDER BY ordinal DESC LIMIT ?`;
      return database.allJson<PromptRecord>(sql, sessionId, limit).map(withRealPolicy);
    },
  };
  return table;
}
