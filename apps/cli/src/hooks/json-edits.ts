/** Edits that leave every other byte of a JSON text, comments included, as it was. The library's own reformat their neighbours. */
import { createScanner, type Node } from "jsonc-parser";

const COMMA_TOKEN = 5;

/** Adds `value` to the end of an array, or under `key` to the end of an object, in the text's own layout. */
export function append(text: string, container: Node, key: string | undefined, value: unknown): string {
  const last = container.children?.at(-1);
  const close = container.offset + container.length - 1;
  const end = text.slice(0, close).trimEnd().length;
  const isInline = last !== undefined && !/[\r\n]/.test(text.slice(container.offset, close));
  const newline = /\r\n|\r|\n/.exec(text)?.[0] ?? "\n";
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = indentAt(text, container.offset);
  const json = isInline ? JSON.stringify(value) : JSON.stringify(value, null, unit);
  const lines = `${isInline ? " " : "\n"}${key === undefined ? "" : `${JSON.stringify(key)}: `}${json}`;
  const entry = lines.replaceAll("\n", newline + (last ? indentAt(text, last.offset) : outer + unit));
  const beforeClose = !last && !/[\r\n]/.test(text.slice(end, close)) ? newline + outer : "";
  const comma = last ? last.offset + last.length : end;
  return text.slice(0, comma) + (last ? "," : "") + text.slice(comma, end) + entry + beforeClose + text.slice(end);
}

/** Takes out an array's item or an object's property, with its comma and the space before it. */
export function remove(text: string, node: Node): string {
  const container = node.parent as Node;
  const siblings = container.children ?? [];
  const index = siblings.indexOf(node);
  const commaAfter = siblings[index === siblings.length - 1 ? index - 1 : index];
  const end = node.offset + node.length;
  let start = text.slice(0, node.offset).trimEnd().length;
  // The line break may be all that ends a comment before it.
  const followedOnItsLine = /^[ \t]*,?[ \t]*[^\s,]/.test(text.slice(end));
  if (followedOnItsLine && /[\r\n]/.test(text.slice(start, node.offset))) start = node.offset;
  const cuts = [[start, end]];
  if (commaAfter) {
    const comma = findComma(text, commaAfter.offset + commaAfter.length);
    cuts.push([comma, comma + 1]);
  } else if (start === container.offset + 1 && text.slice(end, container.offset + container.length - 1).trim() === "") {
    cuts[0] = [start, container.offset + container.length - 1];
  }
  return cuts
    .sort(([a = 0], [b = 0]) => b - a)
    .reduce((rest, [from, to]) => rest.slice(0, from) + rest.slice(to), text);
}

export function replace(text: string, node: Node, value: string): string {
  return text.slice(0, node.offset) + JSON.stringify(value) + text.slice(node.offset + node.length);
}

/** Whether `node` holds nothing, not even a comment, beside its one child. */
export function holdsOnly(text: string, node: Node, child: Node): boolean {
  const around =
    text.slice(node.offset + 1, child.offset) + text.slice(child.offset + child.length, node.offset + node.length - 1);
  return around.trim() === "";
}

function findComma(text: string, from: number): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(from);
  if (scanner.scan() !== COMMA_TOKEN) throw new Error("Two JSON values have no comma between them.");
  return scanner.getTokenOffset();
}

function indentAt(text: string, offset: number): string {
  const lineStart = Math.max(text.lastIndexOf("\n", offset), text.lastIndexOf("\r", offset)) + 1;
  return /^[ \t]*/.exec(text.slice(lineStart, offset))?.[0] ?? "";
}
