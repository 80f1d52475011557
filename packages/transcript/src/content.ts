import { asText, fieldsOf, textOr } from "./values.js";

/** A content block's text, or a mark for what it is, such as `[image]` or `[resource_link file:///a.ts]`. */
export function contentLabel(block: unknown): string {
  const { type, text, uri, resource } = fieldsOf(block);
  if (type === "text") return asText(text);
  const address = textOr(uri) ?? textOr(fieldsOf(resource).uri);
  return `[${asText(type) || "unreadable content"}${address ? ` ${address}` : ""}]`;
}
