/** The checks of one MCP server that are the same in every file's format. */
import type { McpServer } from "@holdfast/protocol";
import { findProgram } from "./find-program.js";
import type { JsonValue } from "./json-value.js";
import { checkVariableName } from "./variables.js";

/** Gives a value's text, with its variables filled in as its file's own program does. */
export type Expander = (value: JsonValue) => string;

export interface Pair {
  name: string;
  value: string;
}

export function localServer(
  name: string,
  { command, args, variables }: { command: JsonValue; args: JsonValue | undefined; variables: Pair[] },
  expand: Expander,
  cwd: string,
): McpServer {
  command.text();
  const written = expand(command);
  // ACP wants the whole path.
  const program = findProgram(
    written.includes("/") ? command.path(written, cwd) : written,
    variables.find((variable) => variable.name === "PATH")?.value ?? command.source.env.PATH,
  );
  if (!program) {
    // Arguments, and what variables give, may be secrets.
    const shown = command.text().replace(/(?<=\S\s+)\S.*/s, "...");
    throw command.error(`names no program that can be run: "${shown}"`, 'Install it. Its arguments go in "args".');
  }
  return { name, command: program, args: args?.items().map(expand) ?? [], env: variables };
}

/** `place` is what an error in the headers names. */
export function webServer(
  name: string,
  address: JsonValue,
  expand: Expander,
  headers: Pair[],
  place: JsonValue,
): { name: string; url: string; headers: Pair[] } {
  const url = expand(address);
  if (!/^https?:\/\/\S+$/i.test(url) || !URL.canParse(url)) throw address.error("must be an http or https address.");
  const invalid = headers.find((header) => /[^\t -~]/.test(header.name + header.value));
  if (invalid) throw place.error(`${invalid.name} is not plain ASCII. Look for a no-break space or a line break.`);
  // Spaces around a value are no part of it in HTTP, and some clients refuse them.
  return { name, url, headers: headers.map((header) => ({ ...header, value: header.value.trim() })) };
}

export function pairs(list: JsonValue | undefined, expand: Expander): Pair[] {
  return [...(list ? named(list) : [])].map(([name, entry]) => {
    checkVariableName(name, entry);
    const value = list?.type === "array" ? entry.fields(["name", "value"]).value : entry;
    if (!value) throw entry.error('needs a "value".');
    return { name, value: expand(value) };
  });
}

/** An object's members, or as ACP writes them, a list's items that each have a `name`. */
export function named(list: JsonValue): Map<string, JsonValue> {
  if (list.type !== "array") return list.members();
  const entries = new Map<string, JsonValue>();
  for (const item of list.items()) {
    const name = item.members().get("name");
    if (!name) throw item.error('needs a "name".');
    if (entries.has(name.text())) throw name.error("is there twice.");
    entries.set(name.text(), item);
  }
  return entries;
}
