import { parse } from "unbash";
import { expect, test } from "vitest";
import { parseInvocation } from "../../apps/cli/src/command-line/parse.js";
import { COMMANDS } from "../../apps/cli/src/commands/table.js";
import { codeBlocks, PAGES, readPage } from "./pages.js";

/** The words of each simple command in a script, also in pipes, functions and substitutions. */
function commandsIn(node) {
  if (typeof node !== "object" || node === null) return [];
  // Some children are getters, which only `toJSON` lists.
  const inner = Object.values(node.toJSON?.() ?? node).flatMap(commandsIn);
  if (node.type !== "Command" || !node.name) return inner;
  return [[node.name, ...node.suffix.filter(({ type }) => type === "Word")].map(({ value }) => value), ...inner];
}

const scripts = PAGES.flatMap((page) =>
  codeBlocks(page)
    .filter(({ language }) => language === "sh")
    .map(({ code }) => ({ page, script: parse(code) })),
);
const commands = scripts.flatMap(({ page, script }) => commandsIn(script).map((words) => ({ page, words })));
const shown = ({ page, words }) => `${page}: ${words.join(" ")}`;

test("every shell block in the manual is valid Bash", () => {
  expect(
    scripts.flatMap(({ page, script }) => (script.errors ?? []).map(({ message }) => `${page}: ${message}`)),
  ).toEqual([]);
});

test("every holdfast command in the manual's shell blocks parses against the table of commands", async () => {
  const ours = commands.filter(({ words }) => /^(holdfast|npm start --) /.test(words.join(" ")));
  expect(ours.length).toBeGreaterThan(50);
  const faults = [];
  for (const command of ours) {
    const args = command.words.slice(command.words[0] === "npm" ? 3 : 1);
    await parseInvocation(args, COMMANDS).catch((error) => faults.push(`${shown(command)}: ${error.message}`));
  }
  expect(faults).toEqual([]);
});

test("every npm script that the manual runs exists", () => {
  const { scripts: known } = JSON.parse(readPage("package.json"));
  const runs = commands.filter(({ words }) => words[0] === "npm" && words[1] === "run");
  const scriptOf = ({ words }) => words.slice(2).find((word) => !word.startsWith("-"));
  expect(runs.length).toBeGreaterThan(10);
  expect(runs.filter((run) => !Object.hasOwn(known, scriptOf(run))).map(shown)).toEqual([]);
});
