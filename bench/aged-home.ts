/** Writes a home that 0.2.0 has used for a year, row by row. A later release migrates it at its first start. */
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { WORKSPACE_ROOT } from "../tools/workspace.js";
import { SeededText } from "./aged/text.js";
import { scratchDirectory } from "./processes.js";

/** With 5,000 sessions the store has 1 GiB, and the long session 50,000 turns. */
const LONG_TURNS_PER_SESSION = 10;
const MEAN_TURNS = 16;
const DAY_MS = 86_400_000;
const YEAR_MS = 365 * DAY_MS;
const TURN_MS = 60_000;
const OUTCOME = { status: "completed", stopReason: "end_turn", denials: 0, endedByDenial: false };
const EMPTIED_TABLES = "sessions bindings guards incarnations permissions prompts outbox log journal".split(" ");

/** The name of the parked session with the long log. The others are `s0`, the oldest, `s1` and so on. */
export const LONG_SESSION = "long";
/** It is in one answer of each of three sessions: the oldest, one in the middle and the newest. */
export const RARE_WORD = "zyzzyva";

interface Agent {
  command: string;
  args: readonly string[];
}

interface WrittenSession {
  id: string;
  name: string;
  conversationId: string;
  generation: string;
  createdAtMs: number;
  atMs: number;
  sequence: number;
  turns: number;
}

/** The stores that this run has written, by their size. They go with the run's temporary directory. */
const writtenStores = new Map<number, string>();

/** `agent` is a scripted one that offers `resume`. Only the long session can be restored. */
export function writeAgedHome(home: string, sessions: number, agent: Agent): void {
  const original = writtenStores.get(sessions) ?? writeStore(sessions, agent);
  writtenStores.set(sessions, original);
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const path = join(home, "store.sqlite");
  copyFileSync(original, path);
  const database = new DatabaseSync(path);
  // The agent that the original names may be gone.
  database
    .prepare("UPDATE sessions SET json = json_set(json, '$.agent', json(?)) WHERE name = ?")
    .run(JSON.stringify({ command: agent.command, args: agent.args }), LONG_SESSION);
  database
    .prepare(`UPDATE bindings SET json = json_set(json, '$.agentSessionId', ?)
              WHERE session_id = (SELECT id FROM sessions WHERE name = ?)`)
    .run(newAgentSession(agent), LONG_SESSION);
  database.close();
}

function writeStore(sessions: number, agent: Agent): string {
  const path = join(scratchDirectory().path, "store.sqlite");
  copyFileSync(join(WORKSPACE_ROOT, "tests/fixtures/homes/format-1/store.sqlite"), path);
  chmodSync(path, 0o600);
  const database = new DatabaseSync(path);
  database.exec("PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000; BEGIN");
  for (const table of EMPTIED_TABLES) database.exec(`DELETE FROM ${table}`);
  const writer = new HistoryWriter(database, agent);

  const startMs = Date.now() - YEAR_MS - DAY_MS / 2;
  const long = writer.open(LONG_SESSION, startMs);
  for (let index = 0; index < sessions; index++) {
    const atMs = Math.round(startMs + (index * YEAR_MS) / sessions);
    // The long session's rows lie among the others', as they would.
    long.atMs = atMs;
    for (let turn = 0; turn < LONG_TURNS_PER_SESSION; turn++) writer.turn(long);
    const session = writer.open(`s${index}`, atMs);
    writer.turn(session, [0, sessions >> 1, sessions - 1].includes(index) ? ` ${RARE_WORD} ` : "");
    for (let left = writer.text.below(2 * MEAN_TURNS - 1); left > 0; left--) writer.turn(session);
    writer.end(session, index % 4 === 3 ? "parked" : "closed", writer.text.uuid());
  }
  writer.end(long, "parked", writer.text.uuid());
  database.exec("COMMIT; PRAGMA journal_mode = WAL");
  database.close();
  return path;
}

function newAgentSession({ command, args }: Agent): string {
  const request = { jsonrpc: "2.0", id: 1, method: "session/new", params: { cwd: "/", mcpServers: [] } };
  return JSON.parse(execFileSync(command, args, { input: `${JSON.stringify(request)}\n` }).toString()).result.sessionId;
}

class HistoryWriter {
  readonly text: SeededText = new SeededText(2026);
  readonly #agent: Agent;
  readonly #insert: Record<"session" | "binding" | "prompt" | "log" | "journal", (...values: unknown[]) => void>;

  constructor(database: InstanceType<typeof DatabaseSync>, { command, args }: Agent) {
    this.#agent = { command, args };
    const prepare = (sql: string): ((...values: unknown[]) => void) => {
      const statement = database.prepare(`INSERT INTO ${sql}`);
      return (...values) => void statement.run(...values);
    };
    this.#insert = {
      session: prepare("sessions VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET json = excluded.json"),
      binding: prepare("bindings VALUES (?, ?)"),
      prompt: prepare("prompts VALUES (NULL, ?, ?, 1, 1, ?, NULL)"),
      log: prepare("log VALUES (?, ?, ?, ?, ?, ?, ?, ?)"),
      journal: prepare("journal VALUES (?, ?, ?)"),
    };
  }

  open(name: string, atMs: number): WrittenSession {
    const mintId = (): string => this.text.hash().toString("hex", 0, 8);
    const ids = { id: mintId(), conversationId: mintId(), generation: mintId() };
    this.#insert.session(ids.id, name, "{}");
    return { ...ids, name, createdAtMs: atMs, atMs, sequence: 0, turns: 0 };
  }

  /** A prompt, a remark, one tool with its output, and an answer that ends with `suffix`. */
  turn(session: WrittenSession, suffix = ""): void {
    const { text } = this;
    const id = text.uuid();
    const origin = { generation: session.generation, sequence: session.sequence };
    const isFirst = session.turns++ === 0;
    session.atMs += TURN_MS;
    const at = new Date(session.atMs).toISOString();
    let revision = 0;
    const lifecycle = (phase: string, deliveryCrossed: boolean): object => {
      const body = { correlationId: id, phase, kind: "model_prompt", revision: ++revision, deliveryCrossed };
      this.#log(session, at, id, "prompt_lifecycle", body);
      return body;
    };
    const event = (type: string, fields: object, count?: number): void =>
      this.#log(session, at, id, type, { type, ...fields }, count);
    const updates = (...list: object[]): void => event("acp_updates", { updates: list }, list.length);
    const chunk = (said: string): object => ({
      sessionUpdate: "agent_message_chunk",
      content: { type: "text", text: said },
    });

    lifecycle("owned", false);
    if (isFirst) {
      lifecycle("queued", false);
      for (const state of ["starting", "idle"]) this.#changeState(session, at, state);
    }
    const receipt = { lifecycle: lifecycle("delivered", true), duplicate: false, cursor: origin };
    event("turn_started", { prompt: [{ type: "text", text: text.prose(40 + text.below(200)) }] });
    const toolCallId = `call_${session.turns}`;
    const command = `npm test -- ${text.word()}`;
    const call = { toolCallId, title: command, kind: "execute", status: "in_progress", rawInput: { command } };
    updates(chunk(text.prose(80)), { sessionUpdate: "tool_call", ...call });
    // Most output is short, and one in fifty is long.
    const output = text.output(text.below(50) === 0 ? 20_000 + text.below(40_000) : 200 + text.below(2_800));
    const content = [{ type: "content", content: { type: "text", text: output } }];
    updates({ sessionUpdate: "tool_call_update", toolCallId, status: "completed", content });
    updates(chunk(text.prose(120)), chunk(text.prose(120)));
    updates(chunk(text.prose(120) + suffix));
    event("turn_ended", { outcome: OUTCOME });
    lifecycle("completed", true);

    const prompt = {
      id,
      correlated: true,
      contentHash: text.hash().toString("hex"),
      hasImages: false,
      approve: null,
      conversationId: session.conversationId,
      origin,
      phase: "completed",
      revision,
      turn: { request: session.turns + 2, cancelRequestedAt: null, denials: 0, silentSinceDenial: false },
      outcome: OUTCOME,
    };
    this.#insert.prompt(session.id, JSON.stringify([id]), JSON.stringify(prompt));
    const entry = { fingerprint: text.hash().toString("base64"), result: { receipt } };
    this.#insert.journal(JSON.stringify([`holdfast-client:${text.uuid()}`, "command_3"]), at, JSON.stringify(entry));
  }

  end(session: WrittenSession, state: "parked" | "closed", agentSessionId: string): void {
    const { id, name, conversationId, generation } = session;
    const at = new Date(session.atMs).toISOString();
    this.#changeState(session, at, state);
    const record = {
      id,
      name,
      cwd: "/",
      agent: this.#agent,
      approve: "all",
      startTimeoutMs: null,
      owner: null,
      createdAt: new Date(session.createdAtMs).toISOString(),
      conversation: { id: conversationId, generation, prompted: true },
      phase: state === "closed" ? { state, reason: "killed" } : { state },
      failure: null,
      restore: null,
      lastOutputAt: at,
      skippedLines: { count: 0, sample: [] },
      stderrTail: "",
      ...(state === "closed" && { episode: { closedAt: at } }),
    };
    this.#insert.session(id, name, JSON.stringify(record));
    const profile = { restoreBy: "resume", takesImages: false, takes: [], authMethods: [] };
    this.#insert.binding(id, JSON.stringify({ agentSessionId, profile }));
  }

  #changeState(session: WrittenSession, at: string, state: string): void {
    this.#log(session, at, null, "state_changed", { type: "state_changed", state });
  }

  #log(session: WrittenSession, at: string, promptId: string | null, type: string, body: object, count = 1): void {
    session.sequence += count;
    const { id, sequence, generation } = session;
    this.#insert.log(
      id,
      sequence,
      count,
      generation,
      promptId && JSON.stringify(promptId),
      at,
      type,
      JSON.stringify(body),
    );
  }
}
