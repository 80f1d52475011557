import { expect, test } from "vitest";
import { parseCommand } from "../../packages/protocol/src/index.js";
import { workspaceWith } from "../test/fixture.js";
import { commandLinesOf, lostCommands } from "./released-commands.js";
import { lostWireCommands } from "./released-wire.js";

/** Like `holdfast`, it derives each command's help from a table, and offers `--host` only in its completions. */
const FROM_TABLE = `
const OPTIONS = { help: { type: "boolean" }, session: { type: "string", short: "s" }, all: { type: "boolean" }, host: { type: "string" } };
const COMMANDS = { ls: ["all", "session", "host"], "daemon stop": ["all"], completions: [] };
const { values, positionals } = require("node:util").parseArgs({ options: OPTIONS, allowPositionals: true });
const flags = COMMANDS[positionals.join(" ")];
const row = (name, { short, type } = OPTIONS[name]) => "  " + (short ? "-" + short + ", " : "") + "--" + name + (type === "string" ? " X" : "") + "  Text";
if (values.help && flags) console.log(flags.filter((name) => name !== "host").map((name) => row(name)).join("\\n"));
else if (values.help) console.log(Object.keys(COMMANDS).map((name) => "  " + name + " [NAME]  Text").join("\\n"));
else if (positionals[0] === "completions") console.log((COMMANDS[positionals.slice(2, -1).join(" ")] ?? []).map((name) => "--" + name).join("\\n"));
else process.exit(2);`;

/** Like the lifeboat, it has a help that is written by hand, and that leaves out `-h`. */
const BY_HAND = `
const options = { help: { type: "boolean", short: "h" }, home: { type: "string" }, watch: { type: "string" } };
const { values, positionals: [command, ...args] } = require("node:util").parseArgs({ options, allowPositionals: true });
if (values.help) console.log("Usage: holdfast-lifeboat [--home DIR] COMMAND\\n  use RELEASE  Text\\n  hold, resume  Text\\n  --watch S  Text");
else {
  console.error({ use: 1, hold: 0, resume: 0 }[command] === args.length ? "--watch takes seconds." : "Unknown: " + command);
  process.exit(2);
}`;

const PROGRAMS = { holdfast: FROM_TABLE, "holdfast-lifeboat": BY_HAND };

function commandLines(name, source) {
  const directory = workspaceWith({
    "package.json": JSON.stringify({ bin: { [name]: "main.cjs" } }),
    "main.cjs": source,
  });
  return commandLinesOf(new Map([["@holdfast/cli", directory]]));
}

const released = {};

test.for([
  ["holdfast", '["all"]', '["all", "session"]', []],
  ["holdfast", "completions: []", "completions: [], rm: []", []],
  ["holdfast", 'all: { type: "boolean"', 'all: { short: "a", type: "boolean"', []],
  ["holdfast", '"daemon stop"', '"daemon end"', ["the command `holdfast daemon stop` is gone"]],
  ["holdfast", '["all"]', "[]", ["`holdfast daemon stop` no longer takes --all"]],
  ["holdfast", ', "host"]', "]", ["`holdfast ls` no longer takes --host"]],
  ["holdfast", ', short: "s"', "", ["`holdfast ls` no longer takes -s for --session"]],
  ["holdfast", 'host: { type: "string"', 'host: { type: "boolean"', ["`holdfast ls --host` no longer takes a value"]],
  ["holdfast-lifeboat", "hold: 0, ", "", ["the command `holdfast-lifeboat hold` is gone"]],
  ["holdfast-lifeboat", "use: 1, ", "", ["the command `holdfast-lifeboat use` is gone"]],
  ["holdfast-lifeboat", 'home: { type: "string" }, ', "", ["`holdfast-lifeboat` no longer takes --home"]],
  ["holdfast-lifeboat", ', short: "h"', "", ["`holdfast-lifeboat` no longer takes -h for --help"]],
  [
    "holdfast-lifeboat",
    'home: { type: "string"',
    'home: { type: "boolean"',
    ["`holdfast-lifeboat --home` no longer takes a value"],
  ],
])("in %s, changing `%s` to `%s` loses %j", async ([name, from, to, lost]) => {
  expect(PROGRAMS[name]).toContain(from);
  released[name] ??= await commandLines(name, PROGRAMS[name]);
  expect(lostCommands(released[name], await commandLines(name, PROGRAMS[name].replace(from, to)))).toEqual(lost);
});

test("a program that is gone, and a flag that now needs a value, are losses", () => {
  const comet = (takesValue) => ({ comet: { "": [{ name: "--json", takesValue }] } });
  expect(lostCommands(comet(false), {})).toEqual(["the program comet is gone"]);
  expect(lostCommands(comet(false), comet(true))).toEqual(["`comet --json` now needs a value"]);
});

test.for([
  ["process.exit(1)", "`comet --help` failed"],
  ['console.log("  --json  Text")', "must refuse an unknown flag"],
])("a program whose flags cannot be proved is refused: %s", async ([source, message]) => {
  await expect(commandLines("comet", source)).rejects.toThrow(message);
});

test("a wire command that the daemon no longer knows is a loss", () => {
  expect(lostWireCommands(["shutdown", "prompt", "rewind"], parseCommand)).toEqual([
    "the daemon's command rewind is gone",
  ]);
});
