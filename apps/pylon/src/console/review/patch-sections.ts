/** Cuts git's patch into each file's part, without ever holding all of it. */
import { isUtf8 } from "node:buffer";

/** Every line of a file's text has a sign before it, so none can pass for this. */
const BOUNDARY = "\ndiff --git ";
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** Its strings are Latin-1, one character for each byte, as neither names nor texts need be UTF-8. */
export interface Section {
  name: string;
  /** From the first `@@` on. A binary file has none. */
  hunks: string;
  oldMode?: string;
  newMode?: string;
}

export async function* sectionsOf(patch: AsyncIterable<Uint8Array>): AsyncGenerator<Section> {
  let section = "";
  let tail = "\n";
  for await (const bytes of patch) {
    const parts = (tail + Buffer.from(bytes).toString("latin1")).split(BOUNDARY);
    const open = parts.pop() ?? "";
    for (const part of parts) {
      if (section + part) yield parse(`${section}${part}\n`);
      section = "";
    }
    // A boundary can lie across two chunks.
    section += open.slice(0, -BOUNDARY.length);
    tail = open.slice(-BOUNDARY.length);
  }
  if (section) yield parse(section + tail);
}

function parse(text: string): Section {
  const start = text.indexOf("\n@@ ");
  const head = start < 0 ? text : text.slice(0, start + 1);
  // Unless the file was renamed, the first line has its name twice.
  const names = head.slice(0, head.indexOf("\n"));
  const renamed = /\nrename to ([^\n]*)/.exec(head)?.[1];
  return {
    name: renamed === undefined ? unquote(names.slice((names.length + 1) / 2)).slice("b/".length) : unquote(renamed),
    hunks: start < 0 ? "" : text.slice(start + 1),
    oldMode: /\n(?:old|deleted file) mode (\d+)/.exec(head)?.[1],
    newMode: /\nnew (?:file )?mode (\d+)/.exec(head)?.[1],
  };
}

function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}

/** In a line that is not UTF-8, each byte past ASCII is written out, so that two such lines never look alike. */
export function decode(hunks: string): { text: string; isUtf8: boolean } {
  const whole = Buffer.from(hunks, "latin1");
  if (isUtf8(whole)) return { text: whole.toString(), isUtf8: true };
  const lines = hunks.split("\n").map((line) => {
    const bytes = Buffer.from(line, "latin1");
    if (isUtf8(bytes)) return bytes.toString();
    return line.replace(/[\x80-\xff]/g, (byte) => `‹${byte.charCodeAt(0).toString(16).toUpperCase()}›`);
  });
  return { text: lines.join("\n"), isUtf8: false };
}
