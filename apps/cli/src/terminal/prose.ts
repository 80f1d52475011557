import { detachedReadline } from "./line-editor.js";

/** How long a word's end is waited for, before its start is shown. */
const WORD_WAIT_MS = 80;

const ruler = detachedReadline();

/** Breaks a stream of safe text into rows between its words. Code blocks stay as they are, so that they can be copied. */
export class Prose {
  #gap = "";
  #word = "";
  #column = 0;
  #inCode = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    readonly print: (text: string) => void,
    readonly columns: () => number,
  ) {}

  push(piece: string): void {
    let text = "";
    for (const [token, space] of piece.matchAll(/([ \t\n]+)|[^ \t\n]+/g)) {
      if (!space) this.#word += token;
      else {
        text += this.#takeWord();
        this.#gap += space;
      }
    }
    if (text !== "") {
      this.print(text);
      this.#stopWaiting();
    }
    this.#timer ??= setTimeout(() => this.flush(), WORD_WAIT_MS);
  }

  /** Prints the last word. White space is printed only when a word follows it. */
  flush(): void {
    this.#stopWaiting();
    this.print(this.#takeWord());
  }

  #stopWaiting(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #takeWord(): string {
    const word = this.#word;
    if (word === "") return "";
    const indent = this.#gap.slice(this.#gap.lastIndexOf("\n") + 1);
    if (indent !== this.#gap) this.#column = 0;
    if (this.#column === 0 && word.startsWith("```")) this.#inCode = !this.#inCode;
    const end = this.#column + widthOf(indent + word);
    const breaks = end >= this.columns() && this.#column > 0 && indent !== "" && !this.#inCode;
    const text = (breaks ? "\n" : this.#gap) + word;
    this.#column = breaks ? widthOf(word) : end;
    this.#gap = this.#word = "";
    return text;
  }
}

function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  ruler.setPrompt(text);
  return ruler.getCursorPos().cols;
}
