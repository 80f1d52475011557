import type { Prompt } from "../session/types.js";
import { pageWords } from "./page-words.js";
import type { PendingPrompt } from "./wire.js";

const MAX_FAILED = 8;

/** A room's prompts from their sending until the transcript has them. One that fails before that keeps its text. */
export class PendingPrompts {
  readonly #entries = new Map<string, { prompt: Prompt; text: string; error?: string }>();
  readonly #onChange: () => void;
  #unfinished = 0;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get isBusy(): boolean {
    return this.#unfinished > 0;
  }

  /** With the session's `queue`, the prompts in it come last and in its order, whoever sent them. */
  list(queue: readonly PendingPrompt[] = []): PendingPrompt[] {
    const all = new Map<string, PendingPrompt>();
    for (const [id, { prompt, text, error }] of this.#entries) all.set(id, { id, text, error, phase: prompt.phase });
    for (const queued of queue) {
      // The daemon lists only the start of a text.
      const own = all.get(queued.id);
      all.delete(queued.id);
      all.set(queued.id, own ?? queued);
    }
    return [...all.values()];
  }

  add(prompt: Prompt, text: string): void {
    this.#unfinished++;
    this.#entries.set(prompt.id, { prompt, text });
    this.#onChange();
    void prompt.result.then(({ outcome, error }) => {
      this.#unfinished--;
      const neverStarted = this.#entries.delete(prompt.id);
      if (error && neverStarted && (outcome === "uncertain" || outcome === "failed"))
        this.#entries.set(prompt.id, { prompt, text, error: pageWords(error.message) });
      const failed = this.list().filter((entry) => entry.error);
      for (const { id } of failed.slice(0, -MAX_FAILED)) this.#entries.delete(id);
      this.#onChange();
    });
  }

  started(id: string): void {
    this.#entries.delete(id);
  }

  /** Says whether it was one that had failed. */
  forget(id: string): boolean {
    if (!this.#entries.get(id)?.error) return false;
    this.#entries.delete(id);
    this.#onChange();
    return true;
  }

  cancel(id: string): void {
    this.#entries.get(id)?.prompt.cancel();
  }
}
