import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { DaemonCommandError, type HoldfastClient, HoldfastError, type Session } from "@holdfast/agent-connection";
import { agentScript, numberedText } from "@holdfast/testkit";
import { connectTo } from "./connect.js";
import type { Prompt, Request, Steer } from "./evidence.js";
import { Notebook } from "./notebook.js";
import { type Random, seeded } from "./random.js";
import type { Scratch } from "./scratch.js";

const MAX_PAUSE_MS = 1000;
const MAX_CHUNKS = 40;
const RECONNECT_MS = 100;

/** Uses one session as a careful app would, and goes on from its notes wherever the last client was killed. */
export class User {
  readonly #scratch: Scratch;
  readonly #name: string;
  readonly #notebook: Notebook;
  readonly #random: Random;
  readonly #onTurn: () => void;

  constructor(scratch: Scratch, name: string, seed: number, onTurn: () => void) {
    this.#scratch = scratch;
    this.#name = name;
    this.#notebook = new Notebook(scratch.notesPath(name));
    this.#random = seeded(seed, name, this.#notebook.notes.length);
    this.#onTurn = onTurn;
  }

  /** Resolves when the session is closed, and its log was followed to the end. */
  async run(): Promise<void> {
    await Promise.all([this.#persist((client) => this.#work(client)), this.#persist((client) => this.#follow(client))]);
  }

  async #persist(task: (client: HoldfastClient) => Promise<void>): Promise<void> {
    for (;;) {
      try {
        await using client = await connectTo(this.#scratch.home);
        return await task(client);
      } catch (error) {
        if (!(error instanceof HoldfastError)) throw error;
        this.#notebook.write({ type: "gave_up", code: error.code });
        await sleep(RECONNECT_MS);
      }
    }
  }

  async #follow(client: HoldfastClient): Promise<void> {
    const after = this.#notebook.notes.findLast((note) => note.type === "followed")?.line.cursor;
    for await (const line of client.readLog(this.#name, { after, follow: true })) {
      this.#notebook.write({ type: "followed", line });
    }
  }

  async #work(client: HoldfastClient): Promise<void> {
    let session = await client.attach(this.#name, { require: ["correlated_prompt_lifecycle_v1"] });
    const unanswered = this.#unanswered();
    for (const request of unanswered) if (request.type === "steer") await this.#steer(session, request);
    await this.#send(
      session,
      unanswered.filter((request) => request.type === "prompt"),
    );
    for (;;) {
      const isLast = existsSync(this.#scratch.finishPath);
      const prompts = Array.from({ length: this.#random(4) === 0 ? 2 : 1 }, (_, index) => this.#compose(index));
      if (!(await this.#send(session, prompts))) {
        await this.#recover(client);
        // A fresh restart, ours or a killed client's, ends an attachment's right to prompt.
        await session.dispose();
        session = await client.attach(this.#name, { require: ["correlated_prompt_lifecycle_v1"] });
      } else if (isLast) break;
      else if (this.#random(25) === 0) await this.#ask({ type: "park" }, () => client.parkSession(this.#name));
      await sleep(this.#random(MAX_PAUSE_MS));
    }
    await client.closeSession(this.#name);
  }

  async #recover(client: HoldfastClient): Promise<void> {
    const { state, canRestore } = await client.sessionStatus(this.#name);
    if (state !== "lost" && state !== "blocked") return;
    const fresh = !canRestore || this.#random(8) === 0;
    await this.#ask({ type: "restart", fresh }, () => client.restartSession(this.#name, { fresh }));
  }

  #unanswered(): (Prompt | Steer)[] {
    const { notes } = this.#notebook;
    const requests = new Map<string, Prompt | Steer>();
    for (const note of notes) {
      if (note.type !== "asked" && note.type !== "done" && note.type !== "failed") continue;
      const asked = notes[note.ask];
      if (asked?.type !== "asked" || !("id" in asked.request)) continue;
      if (note === asked) requests.set(asked.request.id, asked.request);
      else requests.delete(asked.request.id);
    }
    return [...requests.values()];
  }

  #compose(index: number): Prompt {
    const id = `${this.#name}-${this.#notebook.notes.length + index}`;
    const chunks = 1 + this.#random(MAX_CHUNKS);
    const answer = this.#random(2) === 0 ? "allow" : "deny";
    const asks = this.#random(3) === 0;
    const text = agentScript([
      { say: `${id}:` },
      chunks > MAX_CHUNKS / 4 ? { stream: chunks } : { stream: chunks, everyMs: 100 },
      ...(asks ? [{ permission: {} }] : []),
      { sleepMs: this.#random(MAX_PAUSE_MS) },
      { say: "." },
    ]);
    const chosen = answer === "allow" ? "allow" : "reject";
    return { type: "prompt", id, text, answer, reply: `${id}:${numberedText(chunks)}${asks ? chosen : ""}.` };
  }

  /** Sends them all at once, so that the later ones queue, and says whether all completed. */
  async #send(session: Session, prompts: Prompt[]): Promise<boolean> {
    const turns = prompts.map((prompt) =>
      this.#ask(prompt, async (ask) => {
        const onPermission = () => sleep(this.#random(MAX_PAUSE_MS), prompt.answer);
        for await (const update of session.prompt(prompt.text, { id: prompt.id, onPermission })) {
          if (update.sessionUpdate !== "agent_message_chunk" || update.content.type !== "text") continue;
          this.#notebook.write({ type: "said", ask, text: update.content.text });
        }
        this.#onTurn();
      }),
    );
    const steers = prompts.map(async ({ id }) => {
      if (this.#random(2) === 0) return;
      // The pause lets it meet the turn at its start, its end, or not at all.
      await sleep(this.#random(MAX_PAUSE_MS));
      const steerId = `${id}-${this.#notebook.notes.length}`;
      const text = agentScript([{ stderr: `${steerId}\n` }, { sleepMs: this.#random(MAX_PAUSE_MS / 4) }]);
      await this.#steer(session, { type: "steer", id: steerId, text });
    });
    await Promise.allSettled([...turns, ...steers]);
    await Promise.all(steers);
    return (await Promise.all(turns)).every(Boolean);
  }

  #steer(session: Session, steer: Steer): Promise<boolean> {
    return this.#ask(steer, () => session.steer(steer.text, { id: steer.id }));
  }

  /** Says whether the daemon did it. Throws if there was no answer. */
  async #ask(request: Request, send: (ask: number) => Promise<unknown>): Promise<boolean> {
    const ask = this.#notebook.notes.length;
    this.#notebook.write({ type: "asked", ask, request });
    try {
      await send(ask);
      this.#notebook.write({ type: "done", ask });
      return true;
    } catch (error) {
      if (!(error instanceof DaemonCommandError)) throw error;
      this.#notebook.write({ type: "failed", ask, code: error.code, mayHaveBeenDelivered: error.mayHaveBeenDelivered });
      return false;
    }
  }
}
