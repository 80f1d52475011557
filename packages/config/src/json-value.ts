/** JSON with comments, read so that every error names its file, line and key. Its own errors show no value, as any may be a secret. */
import { dirname, resolve } from "node:path";
import { getLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { ConfigError } from "./error.js";
import { userHome } from "./locations.js";
import type { Environment } from "./types.js";
import { decodeText, readUserFile } from "./user-file.js";

export interface Source {
  path: string;
  text: string;
  /** What its variables and `~/` are expanded from. */
  env: Environment;
  /** The text was made from a file in another format, so its lines mean nothing to the user. */
  isConverted?: boolean;
}

/** What is often typed or pasted in place of JSON, by the text where parsing stops. */
const LOOK_ALIKES: readonly [RegExp, string][] = [
  [/^['\u2018-\u201f]/, 'text takes straight double quotes (")'],
  [/^[^\S \t\n]|^\p{Cf}/u, "it has a no-break space or an invisible character"],
  [/^#/, "a comment begins with //"],
  [/^```/, "take out the lines of a Markdown code fence"],
  [/^[\p{L}$~]/u, "text and keys go in double quotes"],
];

export function readConfigText(path: string): string {
  return decodeText(
    readUserFile(path, { mayBePipe: false }),
    (cause, next) => new ConfigError("invalid_config", `${path} ${cause}.`, { next }),
  );
}

export function readJsonFile(path: string, env: Environment): JsonValue {
  return parseJson({ path, text: readConfigText(path), env });
}

export function parseJson(source: Source): JsonValue {
  const { text } = source;
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return new JsonValue(source, root ?? { type: "object", offset: 0, length: 0 }, "");
  const code = printParseErrorCode(first.error);
  const lookAlike = code === "InvalidSymbol" && LOOK_ALIKES.find(([pattern]) => pattern.test(text.slice(first.offset)));
  const problem = lookAlike ? lookAlike[1] : code.replace(/\B[A-Z][a-z]/g, " $&").toLowerCase();
  const key = getLocation(text, first.offset).path.filter((part) => part !== "");
  throw errorAt(source, first.offset, key.join("."), `this is not JSON: ${problem}.`);
}

function errorAt(
  { path, text, isConverted }: Source,
  offset: number,
  key: string,
  problem: string,
  next?: string,
): ConfigError {
  const line = isConverted ? "" : `:${text.slice(0, offset).split("\n").length}`;
  return new ConfigError("invalid_config", `${path}${line}: ${key && `${key}: `}${problem}`, { next });
}

export class JsonValue {
  constructor(
    readonly source: Source,
    private readonly node: Node,
    /** Its place from the root, such as `agents.mine.args.0`. */
    readonly key: string,
  ) {}

  get type(): Node["type"] {
    return this.node.type;
  }

  error(problem: string, next?: string): ConfigError {
    const { parent, offset } = this.node;
    return errorAt(this.source, parent?.type === "property" ? parent.offset : offset, this.key, problem, next);
  }

  members(): Map<string, JsonValue> {
    if (this.type !== "object") throw this.error("must be an object, in { }.");
    const members = new Map<string, JsonValue>();
    for (const property of this.node.children ?? []) {
      const [{ value: name }, node] = property.children as [Node, Node];
      const member = this.#child(node, name);
      if (members.has(name)) throw member.error("is there twice.");
      members.set(name, member);
    }
    return members;
  }

  /** Its members, which must all be among `keys`: a mistyped key is never passed over. */
  fields<Key extends string>(keys: readonly Key[], ignored: readonly string[] = []): { [Name in Key]?: JsonValue } {
    const members = [...this.members()].filter(([name]) => !ignored.includes(name));
    const unknown = members.find(([name]) => !keys.includes(name as Key));
    if (unknown) throw unknown[1].error("is not a key that Holdfast takes.", `The keys here: ${keys.join(", ")}`);
    return Object.fromEntries(members) as { [Name in Key]?: JsonValue };
  }

  items(): JsonValue[] {
    if (this.type !== "array") throw this.error("must be a list, in [ ].");
    return (this.node.children ?? []).map((node, index) => this.#child(node, index));
  }

  /** Text, or a number or boolean as it is written. */
  scalar(): string {
    const { type, value, offset, length } = this.node;
    if (type === "number" || type === "boolean") return this.source.text.slice(offset, offset + length);
    if (type !== "string") throw this.error(`must be text or a number, not ${type === "null" ? type : `an ${type}`}.`);
    if (value.includes("\0")) throw this.error("must not hold a NUL character.");
    return value;
  }

  /** Text that is not blank. */
  text(): string {
    if (this.type !== "string") throw this.error("must be text, in quotes.");
    if (this.scalar().trim() === "") throw this.error("must not be empty.");
    return this.scalar();
  }

  flag(): boolean {
    if (this.type !== "boolean") throw this.error("must be true or false, with no quotes.");
    return this.node.value;
  }

  /** A path from the file's own directory, or with `~/` from the user's. */
  path(text: string = this.text(), base: string = dirname(this.source.path)): string {
    return text.startsWith("~/") ? resolve(userHome(this.source.env), text.slice(2)) : resolve(base, text);
  }

  /** Parses its text, and adds the file, line and key to the parser's error. */
  parse<Result>(parser: (text: string) => Result): Result {
    const text = this.scalar();
    try {
      return parser(text);
    } catch (error) {
      throw error instanceof ConfigError ? this.error(error.message) : error;
    }
  }

  #child(node: Node, name: string | number): JsonValue {
    return new JsonValue(this.source, node, this.key ? `${this.key}.${name}` : String(name));
  }
}
