import type { Failure, LogEvent, SessionStateName, ToolCallUpdate, TurnChanges, TurnOutcome } from "@holdfast/protocol";
import type {
  Incarnation,
  Phase,
  ProcessBaseline,
  PromptRecord,
  SessionRecord,
  Step,
  StoredSession,
  Turn,
} from "@holdfast/store";
import type { OpenTools } from "./open-tools.js";
import type { Files } from "./verdict.js";

/** A session's stored state, and the facts about it that each daemon finds out anew. */
export interface Model extends StoredSession {
  /** This daemon has a link to the holder, and has seen all that the holder had when the link was made. */
  linked: boolean;
  /** The tools that are open since the last prompt was delivered. */
  tools: OpenTools;
}

/** All that a decision may ask of the world. */
export interface Surroundings {
  now: string;
  /** The log's last sequence number. */
  head: number;
  mintId(): string;
  homeId: string;
  files: Files;
  takeBaseline(): ProcessBaseline;
  /** False while the prompt's work tree is held, or its snapshot is still to be taken. */
  mayDeliver(promptId: string): boolean;
  /** What the prompt's turn has changed, if it is recorded. */
  changesOf(promptId: string): TurnChanges | undefined;
}

/** Where in the log an event belongs. */
export interface Attributed {
  generation: string;
  correlationId: string | null;
}

/** What must be committed with a decision. Nothing leaves the daemon before that commit. */
export type Effect =
  | ({ type: "log"; eventType: string; json: string; count: number } & Attributed)
  | { type: "send"; incarnation: string; number: number; line: string }
  | { type: "forget_sent"; incarnation: string; through: number }
  | { type: "add_prompt"; prompt: PromptRecord; contentJson: string }
  | { type: "update_prompt"; prompt: PromptRecord }
  | { type: "requeue_prompt"; promptId: string }
  /** Only its work tree keeps the prompt from being delivered. Each decision says so anew. */
  | { type: "await_tree"; promptId: string }
  /** Logs `turn_ended` with the stored content, for a prompt that never started. */
  | ({ type: "end_undelivered"; promptId: string; outcome: TurnOutcome } & Attributed)
  /** Logs `turn_started` and sends `session/prompt`, both with the stored content. */
  | ({
      type: "deliver";
      promptId: string;
      incarnation: string;
      number: number;
      agentSessionId: string;
      inlinesFiles?: boolean;
      policyWarning?: string;
      limitWarning?: string;
    } & Attributed);

/** How much of an agent's text a session keeps in its state: in open permission requests, or in held updates. */
export const MAX_HELD_CHARS: number = 16 * 1024 * 1024;

export function runningPrompt(model: StoredSession): PromptRecord | undefined {
  const [first] = model.prompts;
  return first?.turn ? first : undefined;
}

export function hasTakenSettings({ setting, unapplied }: Incarnation): boolean {
  return !setting && !unapplied?.length;
}

export function stateName({ record, prompts, incarnation }: StoredSession): SessionStateName {
  if (record.phase.state !== "live") return record.phase.state;
  return prompts.length > 0 || incarnation?.work?.agentTurn ? "busy" : "idle";
}

/** A decision while it is made. It never changes the model that it began from, so throwing undoes it. */
export class Draft {
  model: Model;
  readonly effects: Effect[] = [];
  readonly world: Surroundings;
  #editedTools: Map<string, ToolCallUpdate> | undefined;

  constructor(model: Model, world: Surroundings) {
    this.model = model;
    this.world = world;
  }

  get phase(): Phase {
    return this.model.record.phase;
  }

  get incarnation(): Incarnation {
    if (!this.model.incarnation) throw new Error("The session has no incarnation.");
    return this.model.incarnation;
  }

  set(change: Partial<Model>): void {
    this.model = { ...this.model, ...change };
  }

  setRecord(change: Partial<SessionRecord>): void {
    this.set({ record: { ...this.model.record, ...change } });
  }

  setIncarnation(change: Partial<Incarnation>): void {
    this.set({ incarnation: { ...this.incarnation, ...change } });
  }

  setStep(step: Step): void {
    this.setIncarnation({ step });
  }

  /** The open tools, to be changed in place. They are copied once in a decision, however many updates it takes. */
  editTools(): Map<string, ToolCallUpdate> {
    if (this.#editedTools !== this.model.tools) {
      this.#editedTools = new Map(this.model.tools);
      this.set({ tools: this.#editedTools });
    }
    return this.#editedTools as Map<string, ToolCallUpdate>;
  }

  /** Writes a prompt back. One that has ended leaves the model. */
  setPrompt(prompt: PromptRecord): void {
    const written = (each: PromptRecord): PromptRecord[] =>
      each.id !== prompt.id ? [each] : prompt.outcome ? [] : [prompt];
    this.set({ prompts: this.model.prompts.flatMap(written) });
    this.effects.push({ type: "update_prompt", prompt });
  }

  /** Changes the running turn. */
  setTurn(change: Partial<Turn>): void {
    const prompt = runningPrompt(this.model);
    if (prompt?.turn) this.setPrompt({ ...prompt, turn: { ...prompt.turn, ...change } });
  }

  /** Enters a phase, and logs it. */
  enter(phase: Phase, failure: Failure | null = null): void {
    this.setRecord({ phase, failure });
    const { restore } = this.model.record;
    const live = phase.state === "live";
    const state = live ? "idle" : phase.state;
    this.log({ type: "state_changed", state, ...(failure && { failure }), ...(live && restore && { restore }) });
  }

  attribute(prompt?: PromptRecord): Attributed {
    const { generation } = this.model.record.conversation;
    return { generation, correlationId: prompt?.correlated ? prompt.id : null };
  }

  /** Logs an event of `prompt`, or else of the session. */
  log(event: LogEvent, prompt?: PromptRecord): void {
    this.logJson(event.type, JSON.stringify(event), 1, prompt);
  }

  logUpdates(jsons: readonly string[], prompt?: PromptRecord): void {
    if (jsons.length === 0) return;
    this.logJson("acp_updates", `{"type":"acp_updates","updates":[${jsons.join(",")}]}`, jsons.length, prompt);
  }

  logJson(eventType: string, json: string, count: number, prompt?: PromptRecord): void {
    this.effects.push({ type: "log", eventType, json, count, ...this.attribute(prompt) });
  }

  /** Takes the number of the next line for the agent. */
  nextLine(): number {
    this.setIncarnation({ outbox: this.incarnation.outbox + 1 });
    return this.incarnation.outbox;
  }

  /** Sends a request, and gives its id, which is its line's number. */
  request(method: string, params: object): number {
    const id = this.incarnation.outbox + 1;
    this.send({ id, method, params });
    return id;
  }

  send(message: object): void {
    const line = JSON.stringify({ jsonrpc: "2.0", ...message });
    this.effects.push({ type: "send", incarnation: this.incarnation.id, number: this.nextLine(), line });
  }
}
