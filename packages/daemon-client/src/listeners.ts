/** A user's listeners. One that throws or rejects disturbs neither the others nor the SDK. */
export class Listeners<Value> {
  // Replaced on each change, so that an emit needs no copy.
  #entries: { listener: ((value: Value) => unknown) | undefined }[] = [];

  /** Returns the function that removes the listener. */
  add(listener: (value: Value) => unknown): () => void {
    const entry: { listener: typeof listener | undefined } = { listener };
    this.#entries = [...this.#entries, entry];
    return () => {
      entry.listener = undefined;
      this.#entries = this.#entries.filter((other) => other !== entry);
    };
  }

  emit(value: Value): void {
    for (const { listener } of this.#entries) {
      try {
        const result = listener?.(value);
        if (result instanceof Promise) result.catch(() => {});
      } catch {
        // It is not logged, because it may quote the payload.
      }
    }
  }
}
