import type { WriteStream } from "node:tty";
import { detachedReadline } from "./line-editor.js";

/** What stands under the printed text, as the parts before and after the cursor. */
export interface Footer {
  before: string;
  after: string;
}

/** Prints text that scrolls away as usual, above a footer that is drawn anew each time. */
export class Canvas {
  #ruler = detachedReadline();
  #rulerColumns = 0;
  /** Where the printed text ends in its last row. */
  #column = 0;
  /** How far the cursor is below that row. */
  #rowsBelow = 0;

  constructor(readonly terminal: WriteStream) {}

  get columns(): number {
    return this.terminal.columns || 80;
  }

  get rows(): number {
    return this.terminal.rows || 24;
  }

  draw(text: string, footer: Footer | undefined): void {
    let frame = `${move(this.#rowsBelow, this.#column)}\x1b[J`;
    const lastLine = text.slice(text.lastIndexOf("\n") + 1);
    const indent = lastLine.length === text.length ? this.#column : 0;
    const end = this.#measure(" ".repeat(indent) + lastLine);
    frame += text + wrapIfFull(end);
    this.#column = end.cols;
    this.#rowsBelow = 0;
    if (footer) {
      const before = (end.cols > 0 ? "\n" : "") + footer.before;
      const whole = before + footer.after;
      const [cursor, last] = [this.#measure(before), this.#measure(whole)];
      frame += whole + wrapIfFull(last) + move(last.rows - cursor.rows, cursor.cols);
      this.#rowsBelow = cursor.rows;
    }
    this.terminal.write(frame);
  }

  /** Readline knows how wide characters are, and how they wrap. */
  #measure(text: string): { rows: number; cols: number } {
    if (this.#rulerColumns !== this.columns) {
      this.#rulerColumns = this.columns;
      this.#ruler = detachedReadline(this.columns);
    }
    this.#ruler.setPrompt(text);
    return this.#ruler.getCursorPos();
  }
}

function move(rowsUp: number, column: number): string {
  return `${rowsUp > 0 ? `\x1b[${rowsUp}A` : ""}\x1b[${column + 1}G`;
}

/** A terminal wraps a full row only with the next character. */
function wrapIfFull({ rows, cols }: { rows: number; cols: number }): string {
  return rows > 0 && cols === 0 ? " \r" : "";
}
