// biome-ignore-all lint/suspicious/noControlCharactersInRegex: finding control characters is this file's job
import { wantsColour } from "./style.js";

/** An unfinished sequence that is longer than this is not waited for. */
const MAX_HELD_LENGTH = 4096;
const MAX_STYLE_LENGTH = 256;
const RESET = "\x1b[0m";

const CONTROL = /[^\P{Cc}\n\t]/u;
/** A string sequence (OSC, DCS and their kin), a CSI, any other escape, a line end, or a lone control character. */
const SEQUENCE =
  /\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b\[[0-?]*[ -/]*[@-~]|\x1b[ -/]*[0-~]|\r+\n?|[^\P{Cc}\n\t]/gu;
const UNFINISHED = /(?:\x1b(?:[\]PX^_][^\x07\x1b\n]*\x1b?|\[[0-?]*[ -/]*|[ -/]*)|\r)$/;
const COLOUR = /^\x1b\[[\d;:]{0,64}m$/;
const BEGINS_WITH_RESET = /^\x1b\[0*[;m]/;

/**
 * Makes a stream of an agent's text safe for a terminal: of all control sequences, only whole colours pass. Each piece
 * that it gives sets its own colours and ends with none, so whatever is printed between two pieces is untouched.
 */
export class SafeText {
  readonly #colours: boolean;
  #held = "";
  #style = "";

  constructor(colours: boolean = wantsColour()) {
    this.#colours = colours;
  }

  push(piece: string): string {
    const opening = this.#style;
    let text = this.#held + piece;
    if (CONTROL.test(text)) {
      this.#held = UNFINISHED.exec(text.slice(-MAX_HELD_LENGTH))?.[0] ?? "";
      text = text.slice(0, text.length - this.#held.length).replace(SEQUENCE, (sequence) => this.#filter(sequence));
    }
    if (text === "" || this.#style === "") return text && opening + text;
    // A line end stays last, for those who look there for it.
    return text.endsWith("\n") ? `${opening}${text.slice(0, -1)}${RESET}\n` : opening + text + RESET;
  }

  #filter(sequence: string): string {
    if (sequence.startsWith("\r")) return "\n";
    if (!this.#colours || !COLOUR.test(sequence)) return "";
    const anew = BEGINS_WITH_RESET.test(sequence) || this.#style.length > MAX_STYLE_LENGTH;
    this.#style = /^\x1b\[0*m/.test(sequence) ? "" : (anew ? "" : this.#style) + sequence;
    return sequence;
  }
}

/** Whether `text` leaves the cursor inside a line. Colours alone leave it where it `was`. */
export function endsMidLine(text: string, was: boolean): boolean {
  const tail = text.slice(text.lastIndexOf("\n") + 1);
  if (tail.replace(/\x1b\[[\d;:]*m/g, "") !== "") return true;
  return tail.length === text.length && was;
}
