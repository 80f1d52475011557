import { join } from "node:path";
import { expect, test } from "vitest";
import { workspaceWith } from "../test/fixture.js";
import { installedBuild } from "./build.js";
import { brokenApi, wireCommandsOf } from "./released-api.js";

const WIRE_BY_HAND = `
interface Route { session: string }
interface Commands {
  abort: { params: Route; result: undefined };
  list: { params: { all?: boolean }; result: { names: string[] } };
}`;
const WIRE_FROM_TABLE = `
interface Field<Value, Optional extends boolean = false> { value: Value; optional: Optional }
declare const TABLE: {
  readonly abort: { readonly fields: { readonly session: Field<string> }; readonly late: true };
  readonly list: { readonly fields: { readonly all: Field<boolean, true> }; readonly answer: Field<{ names: string[] }> };
};
type ValueOf<F> = F extends Field<infer Value, boolean> ? Value : never;
type ParamsOf<F> = { -readonly [K in keyof F as F[K] extends { optional: true } ? never : K]: ValueOf<F[K]> }
  & { -readonly [K in keyof F as F[K] extends { optional: true } ? K : never]?: ValueOf<F[K]> };
type Commands = { [Name in keyof typeof TABLE]: {
  params: ParamsOf<(typeof TABLE)[Name]["fields"]>;
  result: (typeof TABLE)[Name] extends { answer: infer F } ? ValueOf<F> : undefined;
} };`;
const PROTOCOL = `${WIRE_BY_HAND}
export type CommandType = keyof Commands;
type Command<Type extends CommandType> = { [Each in Type]: { type: Each } & Commands[Each]["params"] }[Type];
export type CommandOf<Type extends string> = { type: Type } & (Type extends CommandType ? Command<Type> : { [field: string]: unknown });
export type ResultOf<Type extends string> = Type extends CommandType ? Commands[Type]["result"] : unknown;
export {};`;

const SDK = `
import type { CommandOf, ResultOf } from "@holdfast/protocol";
export declare class Failure<Code extends string = string> extends Error { readonly code: Code; }
export declare class Lost extends Failure<"lost"> {}
export declare class Client {
  #private;
  private secret;
  constructor(path: string);
  static attach(client: Client): Link;
  label: string;
  get id(): string;
  set id(value: string);
  close(): void;
  protected retry(): void;
  call<Type extends string>(command: CommandOf<Type>): Promise<ResultOf<Type>>;
  on(listener: (event: Event, index: number) => void): () => void;
  [Symbol.asyncDispose](): Promise<void>;
}
export declare class Other { #private; }
export declare class Clock { now(): number; }
interface Link { state: "open" | "closed"; detail?: string; tags: string[]; next: Link | null; readonly pid: number; [key: string]: unknown }
export interface OpenOptions { name?: string; agent?: Agent; clock?: Clock; args?: readonly string[]; program?: Program; transport?: Transport }
interface Agent { command: string }
interface Transport { write(text: string): void }
export type Program = string | readonly [string, ...string[]];
export type Event = { type: "a"; size: number } | { type: "b"; size: number };
export type Answer = "allow" | { optionId: string };
export interface Unused { count: number }
export interface Stream<Item> { first: Item; map<Next>(to: (item: Item) => Next): Stream<Next>; chunks: Stream<Item[]> }
export declare const TOKENS: readonly ["x"];
export declare const NAME = "v1";
export declare const KEY: unique symbol;
export declare enum Level { Low = 1 }
export declare const MESSAGES: { readonly lost: "It was lost." };
export type Code = keyof typeof MESSAGES;
export declare function open(options: OpenOptions): Promise<Client>;
export declare function read(format: "text"): string;
export declare function read(format: string): Uint8Array;
export declare function keep<Item extends { id: string }>(item: Item): Item;
export declare function isCode(value: unknown): value is Code;
export declare function send(bytes: Buffer, ...notes: string[]): AsyncIterable<Event>;
export {};`;

const EXPORTS = `{".": {"types": "./index.d.ts"}, "./extra/*": {"import": {"types": "./extra/*.d.ts"}}, "./program": "./program.js"}`;
const EXTRA = "export declare function spare(): void;";

/** Two packages as npm installs them, always of one version. Each edit replaces a text that occurs in one of the files. */
function buildWith(...edits) {
  const manifest = (name, exports) =>
    `{"name": "@holdfast/${name}", "version": "1.0.0", "type": "module", "exports": ${exports}}`;
  const files = Object.entries({
    "sdk/index.d.ts": SDK,
    "sdk/extra/one.d.ts": EXTRA,
    "sdk/package.json": manifest("sdk", EXPORTS),
    "protocol/index.d.ts": PROTOCOL,
    "protocol/package.json": manifest("protocol", '{"types": "./index.d.ts"}'),
  });
  for (const [from, to] of edits) {
    const file = files.find(([, text]) => text.includes(from));
    expect(file, from).toBeDefined();
    file[1] = file[1].replaceAll(from, to);
  }
  const root = workspaceWith(
    Object.fromEntries(files.map(([path, text]) => [join("node_modules/@holdfast", path), text])),
  );
  return installedBuild(root);
}

const breaksOf = (...edits) => brokenApi(buildWith(), buildWith(...edits));

test.for([
  ["nothing", "NAME", "NAME"],
  ["a renamed unexported type", "Link", "Attachment"],
  ["an interface as an alias", "interface Agent { command: string }", 'type Agent = Record<"command", string>;'],
  ["a method as a property", "close(): void;", "close: () => void;"],
  ["a renamed type parameter", "Item", "Value"],
  ["a new export", "export type Code", "export type Added = 1; export type Code"],
  ["a new subpath", '"./program":', '"./client": {"types": "./index.d.ts"}, "./program":'],
  ["a new method of a nominal class that is also a parameter", "close(): void;", "close(): void; pause(): void;"],
  ["other private members", "private secret;", "private other; private more;"],
  ["a protected member made public", "protected retry", "retry"],
  ["a wider and an optional parameter", "path: string", "path: string | URL, options?: object"],
  ["a parameter made optional", "options: OpenOptions", "options?: OpenOptions"],
  ["a wider standard type as a parameter", "bytes: Buffer", "bytes: Uint8Array"],
  ["a new optional option", "name?: string;", "name?: string; cwd?: string;"],
  ["an option that takes more", "agent?: Agent;", "agent?: Agent | string;"],
  ["a union of options that takes more", "Program = string |", "Program = URL | string |"],
  ["a new field of a result", "detail?: string;", "detail?: string; since: number;"],
  ["a result's field that is always there", "detail?: string;", "detail: string;"],
  ["a result that is no longer null", "Link | null", "Link"],
  ["a field that can be written", "readonly pid", "pid"],
  ["a result where there was none", "close(): void;", "close(): boolean;"],
  ["a new argument for a listener", "index: number", "index: number, at: Date"],
  ["a new event", '| { type: "b"', '| { type: "c" } | { type: "b"'],
  ["a new kind of answer", "{ optionId: string }", "{ optionId: string } | { content: object }"],
  ["a new state", '"open" | "closed"', '"open" | "closed" | "parked"'],
  ["a new error code", '"It was lost."', '"It was lost."; readonly late: "It was late."'],
  ["a better sentence", "It was lost.", "It was lost for good."],
  ["sentences that are no longer spelled out", '{ readonly lost: "It was lost." }', 'Readonly<Record<"lost", string>>'],
  ["a new token at the end", '["x"]', '["x", "y"]'],
  [
    "a new overload",
    "export declare function keep",
    "export declare function read(fd: number): void; export declare function keep",
  ],
  ["a wider constraint", "Item extends { id: string }", "Item extends { id?: string }"],
  ["a type parameter with a default", "interface Unused", "interface Unused<Extra = never>"],
  ["a new command", "  abort: {", "  park: { params: Route; result: number };\n  abort: {"],
  ["a new optional field of a command", "all?: boolean", "all?: boolean; limit?: number"],
  ["commands derived from a table", WIRE_BY_HAND, WIRE_FROM_TABLE],
])("%s breaks nothing", ([, from, to]) => {
  expect(breaksOf([from, to])).toEqual([]);
});

test.for([
  ["export declare class Other", "declare class Other", "sdk: Other is no longer exported"],
  [
    "export declare class Other { #private; }",
    "declare class Other { #private; } export type { Other };",
    "Other is no longer exported as a value",
  ],
  [
    "export interface Unused { count: number }",
    "export declare const Unused: 1;",
    "Unused is no longer exported as a type",
  ],
  [', "./program": "./program.js"', "", "sdk/program can no longer be imported"],
  ["function spare", "function other", "sdk/extra/one: spare is no longer exported"],
  ['"@holdfast/protocol";', '"@holdfast/missing";', "and is now"],
  ["close(): void;", "", "Client.close is gone"],
  ["close(): void;", "private close;", "Client.close is gone"],
  ["close(): void;", "protected close(): void;", "Client.close is now protected"],
  ["protected retry(): void;", "", "Client.retry is gone"],
  ["[Symbol.asyncDispose](): Promise<void>;", "", "Client[asyncDispose] is gone"],
  ["static attach", "attach", "Client.attach is gone"],
  ["constructor(", "private constructor(", "Client.constructor is now private"],
  ["declare class Clock", "declare abstract class Clock", "Clock is now abstract"],
  [
    'Lost extends Failure<"lost"> {}',
    'Lost extends Error { readonly code: "lost" }',
    "Lost is no longer an instance of Failure",
  ],
  ["class Clock {", "class Clock { #private;", "Clock now has a private member"],
  ["now(): number;", "now(): number; zone(): string;", "Clock.zone is new, and a program must supply it"],
  ["label: string", "readonly label: string", "Client.label is now readonly"],
  ["set id(value: string);", "", "Client.id is now readonly"],
  [
    "interface Agent { command: string }",
    "type Agent = Readonly<{ command: string }>;",
    "agent.command is now readonly",
  ],
  ["tags: string[]", "tags: readonly string[]", ".tags is now readonly"],
  ["[key: string]", "readonly [key: string]", "[string] is now readonly"],
  ["; [key: string]: unknown", "", "[string] is gone"],
  ["args?: readonly string[]", "args?: string[]", "OpenOptions.args no longer takes a readonly array"],
  ["path: string", "path: number", "Client.constructor(path) was string, and is now number"],
  ["path: string", "path: string, more: string", "had 1 required argument(s), and now has 2"],
  [", ...notes: string[]", "", "send(notes) is gone"],
  [", index: number", "", "Client.on(listener)(index) is gone"],
  ["write(text: string)", "write(text: string | Buffer)", "transport.write(text) can now be Buffer"],
  ["name?: string;", "", "OpenOptions.name is gone"],
  ["name?: string;", "name: string;", "OpenOptions.name is now required"],
  ["name?: string;", "name?: string; cwd: string;", "OpenOptions.cwd is new"],
  ["Program = string |", "Program =", "Program can no longer be string"],
  ["detail?: string;", "", "Client.attach().detail is gone"],
  ["state:", "state?:", "Client.attach().state is now optional"],
  ["count: number", "count: number | null", "Unused.count can now be null"],
  ["count: number", "count: never", "Unused.count was number, and is now never"],
  ["count: number", "count: any", "Unused.count was number, and is now any"],
  ['"open" | "closed"', '"open"', 'state can no longer be "closed"'],
  ['"open" | "closed"', "string", "state can now be string"],
  ['"b"; size: number', '"b"', 'Event{type: "b"}.size is gone'],
  [' | { type: "b"; size: number }', "", 'Event can no longer be { type: "b"'],
  ['| { type: "b"', '| { size: number } | { type: "b"', "Event can now be { size: number; }"],
  ['["x"]', '["y", "x"]', 'TOKENS[0] was "x", and is now "y"'],
  ['"v1"', '"v2"', 'NAME was "v1", and is now "v2"'],
  ['NAME = "v1"', "NAME: string", 'NAME was "v1", and is now string'],
  ["Low = 1", "Low = 2", "Level"],
  ["readonly lost", "readonly gone", "MESSAGES.lost is gone"],
  ["Promise<Client>", "Client", "open() was Promise<Client>, and is now Client"],
  ["AsyncIterable<Event>", "Iterable<Event>", "send() was AsyncIterable<Event>"],
  ["value is Code", "boolean", "isCode no longer narrows its argument"],
  ["export declare function read(format: string): Uint8Array;", "", "read can no longer be called as (format: string)"],
  ['export declare function read(format: "text"): string;', "", "read() was string"],
  ["Item extends { id: string }", "Item extends { id: string; at: number }", "keep<Item> constraint.at is new"],
  ["interface Stream<Item>", "interface Stream<Item extends object>", "Stream<Item> constraint was unknown"],
  ["(item: Item): Item", "(item: Item): { id: string }", "keep<Item>() was Item"],
  ["Code extends string = string", "Code extends string", "<Code> no longer has a default"],
  ["interface Unused", "interface Unused<Extra>", "Unused needs another type argument"],
  ["first: Item;", "", ".first is gone"],
  ["all?: boolean", "", 'CommandOf<"list">.all is gone'],
  ["session: string", "session: string; force: boolean", 'CommandOf<"abort">.force is new'],
  ["names: string[]", "names: number[]", 'ResultOf<"list">.names[] was string, and is now number'],
  ["  abort: { params: Route; result: undefined };", "", 'CommandType can no longer be "abort"'],
])("changing `%s` to `%s` is a break: %s", ([from, to, message]) => {
  expect(breaksOf([from, to]).join("\n")).toContain(message);
});

test.for([
  ["readonly all: Field<boolean, true>", "", '<"list">.all is gone'],
  ["Field<boolean, true>", "Field<boolean>", '<"list">.all is now required'],
  ["-readonly", "", "is now readonly"],
  ["{ names: string[] }", "{ ids: string[] }", '<"list">.names is gone'],
])("in a table of commands, changing `%s` to `%s` is a break: %s", ([from, to, message]) => {
  const table = [WIRE_BY_HAND, WIRE_FROM_TABLE];
  for (const released of [buildWith(), buildWith(table)])
    expect(brokenApi(released, buildWith(table, [from, to])).join("\n")).toContain(message);
});

test("what a method reaches in another package is protected, though both builds have one version", () => {
  const sdkOnly = new Map([...buildWith()].filter(([name]) => name === "@holdfast/sdk"));
  const current = new Map([...buildWith(["all?: boolean", ""])].filter(([name]) => name === "@holdfast/sdk"));
  expect(brokenApi(sdkOnly, current)).toEqual(['@holdfast/sdk: Client.call<"list">(command).all is gone']);
});

test("a parameter must take the same nominal class, not one that looks like it", () => {
  const takes = (name) => [
    "export declare class Clock",
    `declare class Twin { #private; } export declare function use(other: ${name}): void; export declare class Clock`,
  ];
  expect(brokenApi(buildWith(takes("Other")), buildWith(takes("Twin")))).toEqual([
    "@holdfast/sdk: use(other) no longer takes an instance of Other",
  ]);
});

test("a package that is gone is a break", () => {
  expect(brokenApi(buildWith(), new Map())).toContain("@holdfast/protocol can no longer be imported");
});

test("the wire's commands are read from its types, however those are spelled", () => {
  for (const build of [buildWith(), buildWith([WIRE_BY_HAND, WIRE_FROM_TABLE])])
    expect(wireCommandsOf(build).sort()).toEqual(["abort", "list"]);
});
