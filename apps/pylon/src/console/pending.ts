import type { Prompt } from "../session/types.js";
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

  list(): PendingPrompt[] {
    return [...this.#entries].map(([id, { prompt, text, error }]) => ({ id, text, error, phase: prompt.phase }));
  }

  add(prompt: Prompt, text: string): void {
    this.#unfinished++;
    this.#entries.set(prompt.id, { prompt, text });
    this.#onChange();
    void prompt.result.then(({ outcome, error }) => {
      this.#unfinished--;
      const neverStarted = this.#entries.delete(prompt.id);
      if (error && neverStarted && (outcome === "uncertain" || outcome === "failed"))
        this.#entries.set(prompt.id, { prompt, text, error: error.message });
      const failed = this.list().filter((entry) => entry.error);
      for (const { id } of failed.slice(0, -MAX_FAILED)) this.#entries.delete(id);
      this.#onChange();
    });
  }

  started(id: string): void {
    this.#entries.delete(id);
  }

  /** Withdraws one that waits, or forgets one that failed. */
  drop(id: string): void {
    const entry = this.#entries.get(id);
    if (entry?.error) this.#entries.delete(id);
    else entry?.prompt.cancel();
    this.#onChange();
  }
}
