import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI, jsonLines, sandbox } from "./sandbox.js";

test("the built program runs by itself, and gives its package's version", () => {
  const { version } = JSON.parse(readFileSync(new URL("../../apps/cli/package.json", import.meta.url), "utf8"));
  expect(execFileSync(CLI, ["--version"], { encoding: "utf8" })).toBe(`${version}\n`);
});

test("help lists the commands, and each command's options", async () => {
  const { run } = sandbox();
  expect(await run(["--help"])).toMatchObject({ code: 0, stdout: expect.stringContaining("daemon stop") });
  expect((await run(["prompt", "--help"])).stdout).toContain("--no-wait");
  expect((await run(["help", "daemon", "stop"])).stdout).toContain("--all");
});

test("the manual has every command that the help lists", async () => {
  const manual = readFileSync(new URL("../../docs/commands.md", import.meta.url), "utf8");
  const commands = (await sandbox().run(["--help"])).stdout.match(/(?<=^ {2})[a-z]+( [a-z]+)?/gm) ?? [];
  expect(commands).toContain("daemon run");
  expect(commands.filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
});

test.each([
  [[], "No command"],
  [["frobnicate"], "Unknown command: frobnicate"],
  [["promt", "fix", "the", "commit", "hook"], "Unknown command: promt"],
  [["promt", "hook", "claude", "Stop"], "Unknown command: promt"],
  [["-s", "fix", "promt", "mend", "the", "hook", "then", "close"], "Unknown command: promt"],
  [["-s", "hook", "promt", "hello"], "Unknown command: promt"],
  [["--bogus", "promt", "fix", "the", "hook"], "Unknown option: --bogus"],
  [["-s", "fix", "prompt", "--bogus", "hook", "claude", "Stop"], "Unknown option: --bogus"],
  [["restart", "--all", "fix"], "--all takes no NAME"],
  [["restart", "--all", "--fresh"], "afresh"],
  [["daemon"], "daemon start"],
  [["ls", "--bogus"], "Unknown option: --bogus"],
  [["ls", "--constructor"], "Unknown option"],
  [["ls", "--agent", "x"], "ls does not take --agent"],
  [["ls", "extra"], "Unexpected argument: extra"],
  [["close"], "close needs NAME"],
  [["prompt"], "prompt needs TEXT"],
  [["prompt", " "], "empty"],
  [["prompt", "-"], "empty"],
  [["prompt", "x", "-s"], "-s needs a value"],
  [["prompt", "-s", "--no-wait", "x"], "-s needs a value"],
  [["prompt", "--no-wait=1", "x"], "takes no value"],
  [["prompt", "--approve", "yes", "x"], "--approve takes"],
  [["prompt", "--timeout", "soon", "x"], "--timeout takes seconds"],
  [["prompt", "--timeout", "-1", "x"], "--timeout takes seconds"],
  [["prompt", "--start-timeout", "1e99", "x"], "--start-timeout takes seconds"],
  [["prompt", "--agent", "'open", "x"], "unclosed quote"],
  [["prompt", "--agent", " ", "x"], "no program"],
  [["open", "two\nlines"], "control characters"],
  [["open", "x".repeat(257)], "256"],
])("%j is a usage error that names its cause and starts nothing", async (args, cause) => {
  const { run, home } = sandbox();
  const { code, stdout } = await run(["--json", ...args]);
  expect(jsonLines(stdout)).toMatchObject([{ error: { code: "usage", message: expect.stringContaining(cause) } }]);
  expect(code).toBe(2);
  expect(existsSync(home)).toBe(false);
});

test("a prompt that is not UTF-8 is refused on stderr, not mangled", async () => {
  const result = await sandbox().run(["prompt", "-"], { input: Buffer.from([0x65, 0xe9, 0x20]) });
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("UTF-8") });
});

test("a duration with a unit that is not known gets the units that are", async () => {
  const result = await sandbox().run(["prompt", "--max-time", "5min", "x"]);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("s, m, h, d or w, as in 5m") });
});
