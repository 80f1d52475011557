export { backUpStore } from "./backup.js";
export { STORE_FORMAT_VERSION } from "./format.js";
export type { JournalTable } from "./journal.js";
export type { LogTable } from "./log.js";
export type { OutboxTable } from "./outbox.js";
export type * from "./records.js";
export type { SessionTable } from "./sessions.js";
export { openStore, type Store } from "./store.js";
export { StoreError } from "./store-error.js";
