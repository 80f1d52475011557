/** A readers-writer lock that serves work in the order in which it was asked for. */
export class Lock {
  #writer: Promise<unknown> = Promise.resolve();
  readonly #holders: Set<Promise<unknown>> = new Set();

  shared<T>(work: () => Promise<T>): Promise<T> {
    return this.#track(this.#writer.then(work));
  }

  exclusive<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#track(Promise.allSettled(this.#holders).then(work));
    this.#writer = result.catch(() => {});
    return result;
  }

  #track<T>(result: Promise<T>): Promise<T> {
    const release = (): boolean => this.#holders.delete(result);
    this.#holders.add(result);
    result.then(release, release);
    return result;
  }
}
