import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FORM, terminals, WORK } from "./pty.js";
import { CLI, jsonLines, sandbox } from "./sandbox.js";

test("a form says how to fill it in, and approve checks each field", async () => {
  const { run, start, prompt } = terminals();
  const turn = start(prompt([FORM]));
  await turn.until("--field branch=VALUE --field tries=VALUE", "stderr");
  const approve = (...fields: string[]) => run(["approve", "s", ...fields.flatMap((field) => ["--field", field])]);
  for (const [fields, cause] of [
    [[], "branch needs a value"],
    [["branch=old", "tries=1"], "one of main, next, not: old"],
    [["colour=red"], "no field for: colour=red"],
  ] as const) {
    expect(await approve(...fields)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  }
  expect((await approve("branch=main", "tries=2")).code).toBe(0);
  expect(JSON.parse((await turn.done).stdout).result.content).toEqual({ branch: "main", tries: 2, force: false });
  expect(await run(["deny", "s"])).toMatchObject({ code: 1, stderr: expect.stringContaining("was allowed by") });
});

test("a policy outlives its client, and a timeout only ends the wait", async () => {
  const { run, prompt, gate, start, agent } = terminals();
  const { wait, open } = gate();
  await run(["prompt", "-s", "slow", "--no-wait", `${wait}; echo late`]);
  await run(prompt([{ gate: "left" }, { permission: {} }], "--approve", "all", "--no-wait"));
  agent.open("left");
  expect(await run(["wait", "s"])).toMatchObject({ code: 0, stdout: "s: done\n" });
  expect((await run(["log", "s"])).stdout).toBe("allow");
  expect(await run(["wait", "slow", "--timeout", "0.3"])).toMatchObject({ code: 3, stdout: "" });

  const both = start(["wait", "slow", "s"]);
  await both.until("s: done");
  await open();
  expect(await both.done).toMatchObject({ code: 0, stdout: "s: done\nslow: done\n" });
  expect((await run(["log", "slow"])).stdout).toBe("late\n");
});

test("wait says who needs an answer, and exits as the prompt would have", async () => {
  const { run, start, prompt } = terminals();
  await run(prompt([{ permission: { title: "Push" }, answer: "unsaid" }], "--no-wait"));
  const waiting = start(["wait", "s"]);
  await waiting.until("s needs an answer: Push", "stderr");
  await run(["deny", "s"]);
  expect(await waiting.done).toMatchObject({ code: 5, stdout: "s: stopped at a denial\n" });
  await run(prompt([{ exit: 1 }], "--no-wait"));
  expect(await run(["wait", "s"])).toMatchObject({ code: 6, stdout: "s: lost\n" });
  expect(await run(["wait", "s", "typo"])).toMatchObject({ code: 4, stderr: expect.stringContaining("typo") });
});

test("log exports Markdown and JSON lines, and status shows settings and usage", async () => {
  const { run, prompt } = terminals({ models: ["small", "large"] });
  await run(prompt([...WORK, { say: "\n```js\ncut off" }], "--model", "large"));
  const markdown = await run(["log", "s", "--format", "markdown"]);
  expect(markdown.stderr).toBe("");
  expect(markdown.stdout).toMatch(/^# s\n.*\n> script:/s);
  expect(markdown.stdout).toContain("- [x] Find it\n- [ ] Fix it\n\n**Tool:** `Edit a.txt`\n\n```diff\n--- a.txt\n");
  expect(markdown.stdout).toMatch(/\n\nFixed the typo.\n```js\ncut off\n```\n$/);
  const { stdout } = await run(["log", "s", "--format", "jsonl"]);
  expect([stdout, jsonLines(stdout).at(-1).type]).toEqual([(await run(["log", "s", "--json"])).stdout, "turn_ended"]);
  expect((await run(["log", "s", "--format", "pdf"])).code).toBe(2);
  expect((await run(["status", "s"])).stdout).toMatch(/model +large \(or small\)\nusage +12k\/200k tokens, 0.25 USD/);
});

test("a reader that leaves ends an export quietly", async () => {
  const { run, start, prompt } = terminals();
  await run(prompt([{ stream: 50_000 }]));
  const log = start(["log", "s", "--format", "jsonl", "--follow"]);
  await log.until("0000001");
  log.child.stdout.destroy();
  expect(await log.done).toMatchObject({ code: 0, stderr: "" });
});

test("attach makes no session of a mistyped name, and with no terminal follows the log", async () => {
  const { run, json, start } = sandbox();
  expect([(await run(["attach", "typo"])).code, await json(["ls"])]).toEqual([4, []]);
  await run(["prompt", "-s", "s", "echo said"]);
  const follower = start(["attach", "s"]);
  await follower.until("said");
  await run(["close", "s"]);
  expect(await follower.done).toMatchObject({
    code: 0,
    stdout: "said\n",
    stderr: expect.stringContaining("holdfast prompt --session=s TEXT"),
  });
});

test("bash completes commands, options, values and sessions, and starts no daemon", async () => {
  const { run, root, home, env } = sandbox();
  const bin = join(root, "bin");
  mkdirSync(bin);
  writeFileSync(join(bin, "holdfast"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, { mode: 0o755 });
  const script = `${(await run(["completions", "bash"])).stdout}
    COMP_WORDS=(holdfast "$@"); COMP_CWORD=$#; _holdfast; echo "\${COMPREPLY[*]}"`;
  const complete = (...words: string[]) =>
    execFileSync("bash", ["-c", script, "bash", ...words], { env: { ...env, PATH: `${bin}:${env.PATH}` } })
      .toString()
      .trim();
  expect([complete("attach", ""), existsSync(join(home, "run"))]).toEqual(["", false]);
  await run(["open", "my work"]);
  expect(complete("att")).toBe("attach");
  expect(complete("daemon", "st")).toBe("start stop status");
  expect(complete("prune", "--d")).toBe("--dry-run");
  expect(complete("prompt", "--approve", "a")).toBe("all ask");
  expect([complete("wait", "x", "m"), complete("prompt", "-s", "")]).toEqual(["my\\ work", "my\\ work"]);
  for (const command of ["restart", "park", "close", "rm"]) expect(complete(command, "x", "m")).toBe("my\\ work");
  expect(complete("restart", "--a")).toBe("--all");
  expect((await run(["completions", "csh"])).code).toBe(2);
});
