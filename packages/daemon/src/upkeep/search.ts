import type { SearchMatch, SearchResult } from "@holdfast/protocol";
import type { PromptItem, TranscriptItem } from "@holdfast/transcript";
import { readTranscript } from "../sessions/read-transcript.js";
import type { Session } from "../sessions/session.js";

const CONTEXT_CHARS = 60;
const PROMPT_CHARS = 200;

/** Looks for one text in a turn that comes in pieces, so a match may span them. It keeps only the last few characters. */
class TurnSearch {
  readonly match: SearchMatch;
  readonly #sought: RegExp;
  readonly #length: number;
  #window = "";
  /** How much the excerpt still lacks after its match. */
  #lacks = 0;

  constructor(session: Session, prompt: PromptItem, sought: RegExp, length: number) {
    const { generation, sequence } = prompt.cursor;
    this.#sought = sought;
    this.#length = length;
    this.match = {
      activeSessionId: session.id,
      name: session.model.record.name,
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

/** Reads the transcripts through in flat memory. */
export async function search(sessions: readonly Session[], given: string, limit: number): Promise<SearchResult> {
  const text = given.normalize();
  const sought = new RegExp(text.replace(/[.*+?^${}()|[\]\\/]/g, "\\$&"), "iu");
  const matches: SearchMatch[] = [];
  for (const session of sessions.toReversed()) {
    let running: TurnSearch | undefined;
    // A tool's title can change until it ends, so only its last one is searched.
    const openTools = new Map<string, TranscriptItem>();
    const take = (turn: TurnSearch | undefined, item: TranscriptItem): void => {
      if (turn?.take(newTextOf(item)) && matches.length <= limit) matches.push(turn.match);
    };
    await readTranscript(session, (item) => {
      if (item.type === "tool" && !item.done) return void openTools.set(item.key, item);
      openTools.delete(item.key);
      const turn = item.type === "prompt" ? new TurnSearch(session, item, sought, text.length) : running;
      if (item.type === "prompt" && item.started) running = turn;
      take(turn, item);
    });
    for (const item of openTools.values()) take(running, item);
    if (matches.length > limit) break;
  }
  return { matches: matches.slice(0, limit), more: matches.length > limit };
}

/** What is new and searchable in an item: a prompt, a message, a tool's title and command, or an answer. */
function newTextOf(item: TranscriptItem): string {
  switch (item.type) {
    case "prompt":
      return item.text;
    case "steer":
      return `\n${item.text}\n`;
    case "message":
      return item.added === item.text && !item.continues ? `\n${item.added}` : item.added;
    case "tool": {
      const { title, command = title } = item;
      return title.includes(command) ? `\n${title}` : `\n${title}\n${command}`;
    }
    case "question":
      return item.answer?.summary ? `\n${item.answer.summary}` : "";
    default:
      return "";
  }
}
