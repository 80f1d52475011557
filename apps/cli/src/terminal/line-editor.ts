import { createInterface, type Interface, type Key } from "node:readline";
import { PassThrough, Writable } from "node:stream";

/** Readline holds one line, so Unicode's noncharacters stand in for what it would act on. */
const NEWLINE = "\ufdd0";
const TAB = "\ufdd1";
const HISTORY_SIZE = 200;

/** A readline that is attached to no terminal. */
export function detachedReadline(columns = Number.POSITIVE_INFINITY, history: string[] = []): Interface {
  const output = Object.assign(new Writable({ write: (_chunk, _encoding, done) => done() }), { columns });
  return createInterface({ input: new PassThrough(), output, terminal: true, history, historySize: HISTORY_SIZE });
}

/** Text that is being typed, with readline's keys and history. It draws nothing. */
export class LineEditor {
  readonly #readline: Interface;

  /** `history` is oldest first. */
  constructor(history: readonly string[] = []) {
    this.#readline = detachedReadline(undefined, history.slice(-HISTORY_SIZE).map(encode).reverse());
  }

  get text(): string {
    return decode(this.#readline.line);
  }

  get cursor(): number {
    return this.#readline.cursor;
  }

  insert(text: string): void {
    if (text !== "") this.#readline.write(encode(text));
  }

  press(key: Key): void {
    this.#readline.write(null, key);
  }

  clear(): void {
    this.press({ ctrl: true, name: "e" });
    this.press({ ctrl: true, name: "u" });
  }

  /** Gives the text, and moves it to the history. */
  take(): string {
    const { text } = this;
    this.press({ name: "return" });
    return text;
  }
}

function encode(text: string): string {
  return text
    .replace(/\r\n?|\n/g, NEWLINE)
    .replaceAll("\t", TAB)
    .replace(/\p{Cc}/gu, "");
}

function decode(line: string): string {
  return line.replaceAll(NEWLINE, "\n").replaceAll(TAB, "\t");
}
