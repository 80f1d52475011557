/**
 * Divides a long text into sections that can be drawn apart, so that a stream draws only its end again and the page
 * only what is in view. A section ends between top-level blocks, where Markdown carries nothing over but definitions.
 */

/** How many pieces a block takes before it is cut anyway. Parsing prose costs the most, and code next to nothing. */
const BLOCK_PIECES = { prose: 2, rows: 4, code: 16 };
/** A line that is longer can itself be cut. */
const MAX_LINE_CHARS = 3000;
const MAX_DEFINITION_CHARS = 2000;

const FENCE = /^([ \t]{0,40}(?:(?:[-+*]|\d{1,9}[.)]) {1,4})?)(`{3,}(?!.*`)|~{3,})/;
const LIST_ITEM = /^ {0,3}(?:[-+*]|(\d{1,9})[.)])(?:\s|$)/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[-:| \t]+$/;
const DEFINITION = /^ {0,3}\[([^[\]]{1,200})\]:[ \t]*(?:(?<=\[\^.*)|\S+(?:[ \t]+["'(].*)?\s*$)/;
const REFERENCE = /\[([^[\]]{1,200})\]/g;

/** A fenced block. It has all of its code, in however many sections that is drawn. */
export interface CodeBlock {
  opening: string;
  marks: string;
  indent: number;
  code: string;
}

export interface Section {
  /** The piece in which it begins. No two begin in one. */
  piece: number;
  text: string;
  /** The code blocks that were cut at its start, and at its end. */
  cutCode: [first?: CodeBlock, last?: CodeBlock];
}

export class Sections {
  readonly #isMarkdown: boolean;
  readonly #closed: Section[] = [];
  readonly #definitions = new Map<string, string>();
  #open: Section;
  /** The end of the text, which is no whole line yet. */
  #rest = "";
  #piece: number;
  /** The last piece in which a block began. */
  #blockPiece: number;
  #previousLine = "";
  #isBetweenBlocks = true;
  #fence: CodeBlock | undefined;
  #list: { next: number | undefined } | undefined;
  #tableHead: string | undefined;
  #footnote: string | undefined;

  constructor(firstPiece: number, isMarkdown: boolean) {
    this.#isMarkdown = isMarkdown;
    this.#piece = this.#blockPiece = firstPiece;
    this.#open = { piece: firstPiece, text: "", cutCode: [] };
  }

  get all(): Section[] {
    return [...this.#closed, { ...this.#open, text: this.#open.text + this.#rest }];
  }

  get definitions(): ReadonlyMap<string, string> {
    return this.#definitions;
  }

  /** Takes more text, which is all of one piece. */
  add(text: string, piece: number): void {
    const isNewPiece = piece !== this.#piece;
    this.#piece = piece;
    if (isNewPiece && this.#rest.length > MAX_LINE_CHARS && this.#isOverdue(1)) this.#cutInLine();
    const lines = text.split("\n");
    const last = lines.pop() as string;
    for (const line of lines) {
      this.#takeLine(this.#rest + line);
      this.#rest = "";
    }
    this.#rest += last;
  }

  #takeLine(raw: string): void {
    let line = raw;
    if (this.#isMarkdown) line = this.#read(raw.endsWith("\r") ? raw.slice(0, -1) : raw);
    else this.#beginBlock();
    this.#open.text += `${line}\n`;
  }

  /** Follows the blocks, and cuts before the line if it should. It gives the line as its section needs it. */
  #read(line: string): string {
    const isBlank = line.trim() === "";
    const isFlush = /^\S/.test(line);
    // A fence in a list ends with its item.
    if (this.#fence && this.#list && isFlush) this.#fence = undefined;
    if (this.#fence) {
      this.#readCode(line, this.#fence);
      return line;
    }
    const item = LIST_ITEM.exec(line);
    const [, margin, marks] = FENCE.exec(line) ?? [];
    const interrupts = margin === "" || /^#{1,6}(\s|$)/.test(line);
    if (isFlush && (this.#isBetweenBlocks || interrupts) && !(item && this.#list)) {
      this.#list = this.#tableHead = undefined;
      this.#beginBlock();
    }
    const isOuterItem = item !== null && (isFlush || !this.#list);
    const ownNumber = item?.[1] === undefined ? undefined : Number(item[1]);
    const number = isOuterItem && ownNumber !== undefined ? (this.#list?.next ?? ownNumber) : undefined;
    // A list is best cut before one of its own items, so elsewhere that waits for a piece.
    const isCut = !isBlank && this.#isOverdue(this.#list && !isOuterItem ? 1 : 0);
    if (isCut) this.#cut();

    if (isOuterItem) this.#list = { next: number === undefined ? undefined : number + 1 };
    if (isBlank) this.#tableHead = undefined;
    else if (!this.#list && TABLE_RULE.test(line)) this.#tableHead ??= `${this.#previousLine}\n${line}\n`;
    if (marks && margin !== undefined && (this.#list || margin.length < 4))
      this.#fence = { opening: line.slice(margin.length, margin.length + 100), marks, indent: margin.length, code: "" };
    this.#readDefinition(line, isFlush);
    this.#isBetweenBlocks = isBlank;
    this.#previousLine = line;
    return isCut && number !== undefined ? line.replace(/\d+/, String(number)) : line;
  }

  #readCode(line: string, fence: CodeBlock): void {
    const indent = line.length - line.trimStart().length;
    const isClosing = line.startsWith(fence.marks, indent) && /^\s*(`+|~+)\s*$/.test(line);
    if (isClosing && indent < 4 + (this.#list ? fence.indent : 0)) {
      this.#fence = undefined;
      this.#isBetweenBlocks = true;
      return;
    }
    if (this.#isOverdue(0)) this.#cut();
    fence.code += `${line.slice(Math.min(indent, fence.indent))}\n`;
  }

  #readDefinition(line: string, isFlush: boolean): void {
    if (isFlush) this.#footnote = undefined;
    if (line.length > MAX_DEFINITION_CHARS) return;
    const name = DEFINITION.exec(line)?.[1];
    const label = name === undefined ? this.#footnote : labelOf(name);
    if (label === undefined || (name !== undefined && this.#definitions.has(label))) return;
    this.#definitions.set(label, `${this.#definitions.get(label) ?? ""}${line}\n`);
    this.#footnote = label.startsWith("^") ? label : undefined;
  }

  #beginBlock(): void {
    this.#blockPiece = this.#piece;
    if (this.#piece > this.#open.piece && this.#open.text !== "") this.#cut();
  }

  /** Cuts fall on fixed pieces, so they stay where they are when earlier text is loaded. */
  #isOverdue(grace: number): boolean {
    const span = BLOCK_PIECES[this.#fence ? "code" : this.#list || this.#tableHead ? "rows" : "prose"];
    const due = Math.floor((this.#piece - grace) / span) * span;
    return due - this.#blockPiece >= span && due > this.#open.piece;
  }

  #cutInLine(): void {
    const rest = this.#rest;
    const wholeCharacters = rest.length - Number(/[\ud800-\udbff]/.test(rest.slice(-1)));
    const afterSpace = rest.lastIndexOf(" ") + 1;
    const at = afterSpace > rest.length - 100 ? afterSpace : wholeCharacters;
    this.#open.text += rest.slice(0, at);
    if (this.#fence) this.#fence.code += rest.slice(0, at);
    this.#rest = rest.slice(at);
    this.#cut();
  }

  /** The next section opens the code block or the table again. */
  #cut(): void {
    const fence = this.#fence;
    this.#closed.push({ ...this.#open, cutCode: [this.#open.cutCode[0], fence] });
    // Four spaces would make the fence itself code, so a deeper one gets list items around it.
    const margin = fence && (fence.indent < 4 ? "" : "- ".repeat(fence.indent / 2)).padEnd(fence.indent);
    const lead = fence ? `${margin}${fence.opening}\n` : (this.#tableHead ?? "");
    this.#open = { piece: this.#piece, text: lead, cutCode: [fence] };
  }
}

/** The definitions of the links and footnotes that a section names, wherever in the text they stand. */
export function definitionsFor(text: string, definitions: ReadonlyMap<string, string>): string {
  if (definitions.size === 0) return "";
  const labels = new Set(Array.from(text.matchAll(REFERENCE), ([, name]) => labelOf(name as string)));
  return [...labels].flatMap((label) => definitions.get(label)?.concat("\n") ?? []).join("");
}

function labelOf(name: string): string {
  return name.trim().replace(/\s+/g, " ").toLowerCase();
}
