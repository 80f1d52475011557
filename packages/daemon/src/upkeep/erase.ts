import type { Store } from "@holdfast/store";

const RETRY_MS = 1000;
const retries = new WeakMap<Store, NodeJS.Timeout>();

/** The write-ahead log still holds the text of deleted rows. It is emptied now, or once a reader such as a backup lets go. */
export function eraseDeletedText(store: Store): void {
  clearTimeout(retries.get(store));
  try {
    if (!store.tryConsolidate()) retries.set(store, setTimeout(eraseDeletedText, RETRY_MS, store).unref());
  } catch {
    // The store has closed, or its disk is full. The next checkpoint does the same work.
  }
}
