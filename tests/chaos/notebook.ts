import { appendFileSync, existsSync, readFileSync, truncateSync } from "node:fs";
import type { Note, TimedNote } from "./evidence.js";

/** The file in which a session's clients, one after the other, write what they ask and are shown. */
export class Notebook {
  readonly notes: TimedNote[];
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
    const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
    // SIGKILL can cut a write short.
    const wholeLength = bytes.lastIndexOf("\n") + 1;
    if (wholeLength < bytes.length) truncateSync(path, wholeLength);
    const lines = bytes.toString().split("\n").slice(0, -1);
    this.notes = lines.map((line) => JSON.parse(line));
  }

  write(note: Note): void {
    const timed = { ...note, atMs: Date.now() };
    appendFileSync(this.#path, `${JSON.stringify(timed)}\n`);
    this.notes.push(timed);
  }
}
