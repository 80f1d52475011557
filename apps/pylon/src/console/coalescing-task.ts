/** Runs a task one at a time. Calls that come meanwhile share the next run, and a failure is left to that. */
export class CoalescingTask {
  readonly #work: () => Promise<void>;
  #last: Promise<void> = Promise.resolve();
  #next: Promise<void> | undefined;

  constructor(work: () => Promise<void>) {
    this.#work = work;
  }

  run(): Promise<void> {
    this.#next ??= this.#last.then(() => {
      this.#next = undefined;
      return this.#work().catch(() => {});
    });
    this.#last = this.#next;
    return this.#last;
  }
}
