const QUOTE = /^ {0,3}> ?/;
const LIST_MARKER = /^ {0,3}(?:[-+*]|\d{1,9}[.)])(?: {1,4}(?=[^ ])| |$)/;
/** Only a list that has text, and starts at 1 if it is numbered, can interrupt a paragraph. */
const INTERRUPTING_MARKER = /^ {0,3}(?:[-+*]|1[.)]) +[^ ]/;
const FENCE = /^ {0,3}(?:(`{3,})(?!.*`)|(~{3,}))(.*)/;
const RULE = /^ {0,3}(?:(?:- *){3,}|(?:\* *){3,}|(?:_ *){3,})$/;
const HEADING = /^ {0,3}#{1,6}(?: |$)/;
const UNDERLINE = /^ {0,3}(?:=+|-+) *$/;
/** A line's kind shows in its start, so the rest is not read. */
export const MAX_SCANNED_LENGTH = 1024;
const TAB_WIDTH = 4;

/** A quote, or a list item with the width of its indent. */
type Container = "quote" | number;

/** Follows CommonMark's block structure line by line, as far as it takes to tell code from text in a stream. */
export class MarkdownBlocks {
  #containers: Container[] = [];
  #fence: string | undefined;
  #inParagraph = false;
  #isInEmptyItem = false;

  /** The line that would close the open code block, if there is one. */
  get closingFence(): string | undefined {
    return (
      this.#fence && this.#containers.map((each) => (each === "quote" ? "> " : " ".repeat(each))).join("") + this.#fence
    );
  }

  /** Takes a whole line. A `continuation` is text that goes on with the paragraph before it. */
  take(line: string): "code" | "text" | "continuation" {
    let rest = expandTabs(line.slice(0, MAX_SCANNED_LENGTH));
    const containers: Container[] = [];
    for (const container of this.#containers) {
      const width = continuationWidth(container, rest);
      // A list item may begin with one empty line, and ends at a second.
      const endsItem = this.#isInEmptyItem && containers.length === this.#containers.length - 1 && rest.trim() === "";
      if (width === undefined || endsItem) break;
      containers.push(container);
      rest = rest.slice(width);
    }
    const isInSameContainer = containers.length === this.#containers.length;
    if (this.#fence && isInSameContainer) {
      const [, ticks, tildes, info] = FENCE.exec(rest) ?? [];
      if ((ticks ?? tildes)?.startsWith(this.#fence) && info?.trim() === "") this.#fence = undefined;
      return "code";
    }

    let inParagraph = this.#inParagraph;
    this.#isInEmptyItem = false;
    while (!RULE.test(rest)) {
      const quote = QUOTE.exec(rest)?.[0];
      const mayBeList = !(inParagraph && isInSameContainer) || INTERRUPTING_MARKER.test(rest);
      const marker = quote ?? (mayBeList ? LIST_MARKER.exec(rest)?.[0] : undefined);
      if (marker === undefined) break;
      containers.push(quote ? "quote" : marker.length + (marker.endsWith(" ") ? 0 : 1));
      rest = rest.slice(marker.length);
      inParagraph = false;
      this.#isInEmptyItem = !quote && rest.trim() === "";
    }
    const [, ticks, tildes] = FENCE.exec(rest) ?? [];
    this.#fence = ticks ?? tildes;
    const isCode = this.#fence !== undefined || (!inParagraph && rest.startsWith("    "));
    const isUnderline = inParagraph && isInSameContainer && UNDERLINE.test(rest);
    this.#inParagraph = !(isCode || isUnderline || rest.trim() === "" || RULE.test(rest) || HEADING.test(rest));
    // A paragraph's later lines may leave out the marks of its containers.
    if (inParagraph && this.#inParagraph) return "continuation";
    this.#containers = containers;
    return isCode ? "code" : "text";
  }
}

function continuationWidth(container: Container, rest: string): number | undefined {
  if (container === "quote") return QUOTE.exec(rest)?.[0].length;
  return rest.slice(0, container).trim() === "" ? container : undefined;
}

function expandTabs(line: string): string {
  if (!line.includes("\t")) return line;
  return line.split("\t").reduce((left, right) => left + " ".repeat(TAB_WIDTH - (left.length % TAB_WIDTH)) + right);
}
