import type { SearchMatch } from "@holdfast/protocol";
import type { LogHead } from "@holdfast/store";
import type { PromptItem } from "@holdfast/transcript";

const CONTEXT_CHARS = 60;
const PROMPT_CHARS = 200;

/** Looks for one text in a turn that comes in pieces, so a match may span them. It keeps only the last few characters. */
export class TurnSearch {
  readonly match: SearchMatch;
  readonly #sought: RegExp;
  readonly #length: number;
  #window = "";
  /** How much the excerpt still lacks after its match. */
  #lacks = 0;

  constructor(session: LogHead, prompt: PromptItem, sought: RegExp, length: number) {
    const { generation, sequence } = prompt.cursor;
    this.#sought = sought;
    this.#length = length;
    this.match = {
      activeSessionId: session.id,
      name: session.name,
      cursor: { generation, sequence: sequence - 1 },
      at: prompt.at ?? "",
      prompt: prompt.text.slice(0, PROMPT_CHARS),
      excerpt: "",
    };
  }

  /** Says whether this piece completes the turn's first match. */
  take(piece: string): boolean {
    const { match } = this;
    if (match.excerpt !== "") {
      match.excerpt += piece.slice(0, this.#lacks);
      this.#lacks = Math.max(0, this.#lacks - piece.length);
      return false;
    }
    // An accent may come in a later piece than its letter, so the two are composed together.
    const window = (this.#window + piece).normalize();
    const at = window.search(this.#sought);
    this.#window = window.slice(-(this.#length + CONTEXT_CHARS));
    if (at === -1) return false;
    const end = at + this.#length + CONTEXT_CHARS;
    match.excerpt = window.slice(Math.max(0, at - CONTEXT_CHARS), end);
    this.#lacks = Math.max(0, end - window.length);
    return true;
  }
}
