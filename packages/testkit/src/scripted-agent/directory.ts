import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ScriptedAgentOptions } from "./script.js";

/** A JSON-RPC message as it came. */
export interface AgentMessage {
  id?: string | number | null;
  method?: string;
  params?: { sessionId?: string; prompt?: { type: string; text?: string }[]; [field: string]: unknown };
  result?: unknown;
  error?: unknown;
}

/** One line of a scripted agent's own record, which it appends before it acts. */
export type AgentRecord = { pid: number } & (
  | { type: "start"; cwd: string }
  | { type: "received"; message: AgentMessage }
  | { type: "gate"; name: string }
  | { type: "grandchild" }
);

/** One line of a session's history. */
export interface HistoryEntry {
  from: "user" | "agent";
  text: string;
}

/** The text blocks of a `session/prompt`, joined. */
export function promptText({ params }: AgentMessage): string {
  return (params?.prompt ?? []).map(({ text }) => text ?? "").join("");
}

/** The files that a test shares with every process of one scripted agent. */
export class AgentDirectory {
  readonly path: string;
  readonly recordPath: string;
  readonly #optionsPath: string;

  constructor(path: string) {
    this.path = path;
    this.recordPath = join(path, "record.jsonl");
    this.#optionsPath = join(path, "options.json");
  }

  get options(): ScriptedAgentOptions {
    return JSON.parse(readFileSync(this.#optionsPath, "utf8"));
  }

  set options(options: ScriptedAgentOptions) {
    writeFileSync(`${this.#optionsPath}.next`, JSON.stringify(options));
    renameSync(`${this.#optionsPath}.next`, this.#optionsPath);
  }

  record(record: AgentRecord): void {
    appendFileSync(this.recordPath, `${JSON.stringify(record)}\n`);
  }

  records(): AgentRecord[] {
    return readLines(this.recordPath) ?? [];
  }

  openGate(name: string): void {
    writeFileSync(this.#file("gate", name), "");
  }

  isGateOpen(name: string): boolean {
    return existsSync(this.#file("gate", name));
  }

  /** Adds to a session's history, and so makes the session if it is new. */
  remember(sessionId: string, entry?: HistoryEntry): void {
    appendFileSync(this.#file("session", sessionId), entry ? `${JSON.stringify(entry)}\n` : "");
  }

  history(sessionId: string): HistoryEntry[] | undefined {
    return readLines(this.#file("session", sessionId));
  }

  #file(kind: string, name: string): string {
    return join(this.path, `${kind}-${Buffer.from(name).toString("hex")}`);
  }
}

/** Leaves out a last line that is still being written. */
function readLines<Line>(path: string): Line[] | undefined {
  if (!existsSync(path)) return undefined;
  const lines = readFileSync(path, "utf8").split("\n").slice(0, -1);
  return lines.map((line) => JSON.parse(line));
}
