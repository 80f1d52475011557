/** Turns the rows that the server sent into those that are drawn. */
import type { Row, TextRow } from "../../src/console/wire.js";
import { type Section, Sections } from "./sections.js";

/** Markdown cannot be read from the middle, so a text's start is fetched. From further back, its end must do. */
const MAX_PIECES_TO_START = 500;
const MAX_DEPTH = 3;

export interface TextPart {
  section: Section;
  /** Absent if the text is drawn as it is. */
  definitions?: ReadonlyMap<string, string>;
  isOnly: boolean;
}

export interface Entry {
  /** It stays the same through a reload. */
  id: string;
  row: Row;
  /** How many subagents deep it is. */
  depth: number;
  part?: TextPart;
  /** For an outcome, when its turn began. */
  since?: string;
}

interface KnownText {
  pieces: TextRow[];
  sections: Sections;
}

interface Branch {
  entries: Entry[];
  children: Branch[];
}

/** It remembers each text's sections, so that a stream reads only what is new. */
export class Layout {
  readonly #isShell: boolean;
  #texts = new Map<string, KnownText>();

  constructor(isShell: boolean) {
    this.#isShell = isShell;
  }

  /** `missing` is how many earlier rows the first text needs before it can be drawn. */
  arrange(rows: readonly Row[]): { entries: Entry[]; missing: number } {
    const texts = new Map<string, KnownText>();
    const tools = new Map<string, Branch>();
    const top: Branch[] = [];
    let missing = 0;
    let since: string | undefined;
    for (let index = 0; index < rows.length; ) {
      const row = rows[index] as Row;
      const start = index++;
      if (row.piece !== undefined) {
        while (rows[index]?.key === row.key) index++;
        if (row.piece > 0 && row.piece <= MAX_PIECES_TO_START && !this.#isShell) missing = row.piece;
        else top.push({ entries: this.#arrangeText(rows.slice(start, index) as TextRow[], texts), children: [] });
        continue;
      }
      if (row.kind === "user" && row.turn) since = row.at;
      const parentId = parentOf(row);
      const parent = parentId === undefined ? undefined : tools.get(parentId);
      const depth = parentId === undefined ? 0 : (parent?.entries[0]?.depth ?? 0) + 1;
      const entry: Entry = { id: row.key, row, depth: Math.min(depth, MAX_DEPTH) };
      if (row.kind === "outcome" && row.at) [entry.since, since] = [since, undefined];
      const branch: Branch = { entries: [entry], children: [] };
      (parent && depth <= MAX_DEPTH ? parent.children : top).push(branch);
      if (row.kind === "tool") tools.set(row.tool.toolCallId, branch);
    }
    this.#texts = texts;
    return { entries: top.flatMap(flatten), missing };
  }

  #arrangeText(pieces: TextRow[], texts: Map<string, KnownText>): Entry[] {
    const row = pieces[0] as TextRow;
    const isMarkdown = !this.#isShell;
    let known = this.#texts.get(row.key);
    if (!known || !isStartOf(known.pieces, pieces))
      known = { pieces: [], sections: new Sections(row.piece, isMarkdown) };
    const { sections } = known;
    for (let index = Math.max(known.pieces.length - 1, 0); index < pieces.length; index++) {
      const { text, piece } = pieces[index] as TextRow;
      const added = text.slice(known.pieces[index]?.text.length);
      if (added) sections.add(added, piece);
    }
    texts.set(row.key, { pieces, sections });
    const definitions = isMarkdown ? sections.definitions : undefined;
    return sections.all.map((section, _, all) => ({
      id: `${row.key}/${section.piece}`,
      row,
      depth: 0,
      part: { section, definitions, isOnly: all.length === 1 },
    }));
  }
}

function parentOf(row: Row): string | undefined {
  if (row.kind === "tool") return row.tool.parentToolCallId;
  return row.kind === "question" ? row.parentToolCallId : undefined;
}

function flatten({ entries, children }: Branch): Entry[] {
  return children.length === 0 ? entries : [...entries, ...children.flatMap(flatten)];
}

function isStartOf(known: readonly TextRow[], pieces: readonly TextRow[]): boolean {
  return known.every((old, index) => {
    const now = pieces[index];
    return now === old || (now?.piece === old.piece && now.text.startsWith(old.text));
  });
}
