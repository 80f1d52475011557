/** Lets any number of readers sleep until something changes. */
export class Notifier {
  #next: { notified: Promise<void>; resolve(): void } | undefined;

  wait(): Promise<void> {
    if (!this.#next) {
      let resolve = (): void => {};
      const notified = new Promise<void>((settle) => {
        resolve = settle;
      });
      this.#next = { notified, resolve };
    }
    return this.#next.notified;
  }

  notify(): void {
    this.#next?.resolve();
    this.#next = undefined;
  }
}
