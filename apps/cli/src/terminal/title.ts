import type { WriteStream } from "node:tty";
import { oneLine, shorten } from "../output/text.js";

const MAX_LENGTH = 100;
/** xterm's stack of titles, as no terminal can be trusted to report its title. */
const PUSH = "\x1b[22;2t";
const POP = "\x1b[23;2t";

/** The terminal's title, for as long as Holdfast has the terminal. */
export class Title {
  readonly #terminal: WriteStream;
  #shown: string | undefined;

  constructor(terminal: WriteStream) {
    this.#terminal = terminal;
  }

  show(text: string): void {
    // Linux's console would print the sequence's end as text.
    if (text === this.#shown || /^(dumb|linux)$/.test(process.env.TERM ?? "")) return;
    this.#terminal.write(`${this.#shown === undefined ? PUSH : ""}\x1b]2;${shorten(oneLine(text), MAX_LENGTH)}\x07`);
    this.#shown = text;
  }

  /** A terminal with no stack is left with an empty title, for which it shows its default. */
  restore(): void {
    if (this.#shown !== undefined) this.#terminal.write(`\x1b]2;\x07${POP}`);
    this.#shown = undefined;
  }
}
