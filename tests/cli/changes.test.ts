import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { readRows } from "../console/read-rows.js";
import { terminals } from "./pty.js";
import { withRepository } from "./repository.js";
import { CLI, sandbox } from "./sandbox.js";

test("a turn's changes show in every view, as a patch of exact bytes, and can be taken back", async () => {
  const { run, start, json, terminal, project, env, write, read } = withRepository(terminals());
  const script = String.raw`printf 'caf\351 \033]0;x\007\r\n' > a.txt; echo x > "$(printf 'odd\n[undo] b')"`;
  const first = await run(["prompt", "-s", "s", "--agent", "shell", script]);
  expect(first).toEqual({ code: 0, stdout: "", stderr: "[changes] Turn 1: 2 files +2 -1\n" });
  expect((await run(["ls"])).stdout).toMatch(/CHANGES.*\ns .* 2 files \+2 -1/);
  expect((await run(["status", "s"])).stdout).toMatch(/changes +Turn 1: 2 files/);
  expect((await run(["prompt", "-s", "s", "true"])).stderr).toBe("");

  const patch = execFileSync(process.execPath, [CLI, "diff", "s"], { cwd: project, env });
  expect(patch.toString("latin1")).toContain("+caf\xe9 \x1b]0;x\x07\r\n");
  execFileSync("git", ["apply", "--reverse", "--check"], { cwd: project, env, input: patch });
  expect(await json(["diff", "s"])).toMatchObject([{ encoding: "base64", patch: patch.toString("base64") }]);
  expect((await run(["diff", "s", "--stat"])).stdout).toMatch(
    /^modified a\.txt {12}\+1 -1\nadded {4}".{13}" {2}\+1 -0\n/,
  );
  const shown = terminal(["diff", "s"]);
  await shown.until(String.raw`\u001b]0;x\u0007\u000d`);

  write("a.txt", "mine\n");
  const refused = await run(["undo", "s"]);
  expect(refused.code).toBe(1);
  expect(refused.stderr).toMatch(/undo_refused.*\n {2}a\.txt\n.*holdfast undo s --turn 1 --force\n$/s);
  expect((await run(["undo", "s", "--force"])).stdout).toMatch(/^Took back turn 1: 2 files\n/);
  expect(read("a.txt")).toBe("one\n");
  expect(await json(["undo", "s", "--redo"])).toMatchObject([{ action: "redo", status: "done" }]);
  expect(read("a.txt")).toBe("mine\n");

  const odd = String.raw`"odd\n[undo] b"  +1 -0`;
  const { stderr: log } = await run(["log", "s"]);
  expect(log.match(/^\[\w+ ?\d?\]/gm)).toEqual(["[turn 1]", "[changes]", "[turn 2]", "[undo]", "[redo]"]);
  const { stdout: markdown } = await run(["log", "s", "--format", "markdown"]);
  expect(markdown).toMatch(/^## Turn 2, /m);
  const { stdout: brief } = await run(["handover", "s"]);
  const chat = terminal(["attach", "s"]);
  await chat.until("[redo]");
  const [link] = await once(start(["console"]).child.stdout, "data");
  const rows = await readRows(link.trim(), (await json(["status", "s"]))[0].activeSessionId);
  const page = rows.map(({ text, detail }) => `${text}\n${detail}`).join("\n");
  for (const view of [log, markdown, brief, chat.screen(), page]) {
    for (const words of ["Turn 1: 2 files +2 -1", odd, "Took back turn 1"]) expect(view).toContain(words);
  }
});

test("a worktree is set up by the config, kept until it is merged, and refuses a conflict", async () => {
  const { run, json, git, write, read } = withRepository(sandbox());
  const configure = async (setup) => {
    write(".holdfast.jsonc", JSON.stringify({ worktree: { copy: [".env"], setup } }));
    await run(["trust"]);
  };
  write(".env", "secret\n");
  await configure("echo no network; exit 3");
  const failed = await run(["open", "w", "--agent", "shell", "--worktree"]);
  expect(failed.stderr).toMatch(/worktree_setup_failed.*no network.*holdfast open w --worktree/s);
  await configure("echo installed");
  const turn = await run(["prompt", "-s", "w", "--worktree", "cat .env; echo two > a.txt"]);
  expect(turn).toMatchObject({ code: 0, stdout: "secret\n", stderr: expect.stringContaining("on the branch") });
  expect((await run(["log", "w"])).stderr).toMatch(/\[worktree\].*copied \.env.*\[set-up\] installed.*\[turn 1\]/s);
  const [{ worktree }] = await json(["close", "w"]);
  expect((await run(["status", "w"])).stdout).toContain(worktree.branch);

  expect((await run(["rm", "w"])).stderr).toMatch(/a\.txt\n.*holdfast merge w\n.*holdfast discard w --force/s);
  expect((await run(["prune", "--older-than", "0s"])).stdout).toContain(`Kept w, with ${worktree.path}`);
  expect(await json(["discard", "w"])).toMatchObject([{ files: ["a.txt"] }, { error: { code: "discard_refused" } }]);
  write("a.txt", "mine\n");
  expect(await run(["merge", "w"])).toMatchObject({ code: 1, stderr: expect.stringContaining("\n  a.txt\n") });
  git("checkout", "a.txt");
  expect((await run(["merge", "w"])).code).toBe(0);
  expect(read("a.txt")).toBe("two\n");
  expect((await run(["discard", "w"])).code).toBe(0);
  expect(existsSync(worktree.path)).toBe(false);
});

test("a second session in a busy tree is told of --worktree, and --no-snapshots records nothing", async () => {
  const { run, start, gate } = withRepository(sandbox());
  const { wait, open } = gate();
  const first = start(["prompt", "-s", "a", "--no-snapshots", `echo b > b.txt; echo began; ${wait}`]);
  await first.until("began");
  expect((await run(["open", "b"])).stderr).toMatch(/The session a is working .*--worktree/);
  await open();
  expect((await first.done).stderr).not.toContain("[changes]");
  expect(await run(["diff", "a"])).toMatchObject({ code: 1, stderr: expect.stringContaining("snapshots_off") });
});

test("outside git each command says why it cannot, and bad values are usage errors", async () => {
  const { run } = sandbox();
  await run(["prompt", "-s", "s", "echo a > a.txt"]);
  for (const [line, code, words] of [
    ["diff s", 1, /git/],
    ["undo s", 1, /git/],
    ["merge s", 1, /no worktree.*holdfast diff s.*--worktree/s],
    ["open t --worktree", 1, /git work tree/],
    ["open t --base main", 2, /--base needs --worktree/],
    ["undo s --turn 0", 2, /--turn takes/],
  ] as const) {
    expect(await run(line.split(" ")), line).toMatchObject({ code, stdout: "", stderr: expect.stringMatching(words) });
  }
});
