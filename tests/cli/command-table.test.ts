import { expect, test } from "vitest";
import { hostFilter, loadAll } from "../../apps/cli/src/command-line/command-spec.js";
import { FIRST_EXAMPLES } from "../../apps/cli/src/command-line/examples.js";
import { SHARED_OPTIONS } from "../../apps/cli/src/command-line/options.js";
import { parseInvocation } from "../../apps/cli/src/command-line/parse.js";
import { COMMANDS } from "../../apps/cli/src/commands/table.js";
import { sandbox } from "./sandbox.js";

test("each example in the help is a command line that parses", async () => {
  const lines = (await loadAll(COMMANDS)).flatMap(({ name, examples }) => examples.map((words) => `${name} ${words}`));
  for (const line of [...lines, ...FIRST_EXAMPLES.map(([words]) => words)]) {
    const words = line.replace(/ [<>].*/, "").match(/'[^']*'|\S+/g) ?? [];
    expect((await parseInvocation([...words], COMMANDS)).type, line).toBe("command");
  }
  expect((await sandbox().run(["prune", "--help"])).stdout).toContain("Examples:\n  holdfast prune --older-than 30d");
});

test("an option's name and short form are read the same way in every command", async () => {
  const all = [SHARED_OPTIONS, ...(await loadAll(COMMANDS)).map(({ options }) => options)];
  const seen = new Map();
  for (const [name, { type, short, multiple }] of all.flatMap((options) => Object.entries(options))) {
    for (const flag of short ? [`--${name}`, `-${short}`] : [`--${name}`]) {
      if (!seen.has(flag)) seen.set(flag, { name, type, short, multiple });
      expect({ name, type, short, multiple }, flag).toEqual(seen.get(flag));
    }
  }
});

test.each([
  ["prompt -s ls --no-wait close it", "prompt"],
  ["--id 7 prompt hello", "prompt"],
  ["--format jsonl -f log fix", "log"],
])("%s loads only its own command", async (line, name) => {
  const loaded = new Set();
  const table = new Map([...COMMANDS].map(([key, load]) => [key, () => load().finally(() => loaded.add(key))]));
  await parseInvocation(line.split(" "), table);
  expect([...loaded]).toEqual([name]);
});

test("a command's own option may stand before it, even with a command's name for its value", async () => {
  expect(await parseInvocation(["--option", "deny", "approve", "fix"], COMMANDS)).toMatchObject({
    command: { name: "approve" },
    options: { option: "deny" },
    args: ["fix"],
  });
});

test("another command's option is not called unknown", async () => {
  await expect(parseInvocation(["--since", "x", "ls"], COMMANDS)).rejects.toThrow("ls does not take --since.");
});

test("a hint gets --host unless its command is local only", async () => {
  const takesHost = await hostFilter(COMMANDS);
  expect(["ls", "daemon", "hooks", "health"].filter(takesHost)).toEqual(["ls", "daemon"]);
});
