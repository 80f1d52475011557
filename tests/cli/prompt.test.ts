import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_SHELL_NOTE, jsonLines, sandbox } from "./sandbox.js";

test("a session keeps its shell's directory and variables", async () => {
  const { run } = sandbox();
  expect(await run(["prompt", "-s", "demo", "cd /; X=42"])).toEqual({
    code: 0,
    stdout: "",
    stderr: DEFAULT_SHELL_NOTE,
  });
  expect(await run(["-s", "demo", "prompt", "echo $X; pwd"])).toEqual({ code: 0, stdout: "42\n/\n", stderr: "" });
  expect((await run(["log", "demo"])).stdout).toBe("42\n/\n");
});

test("each directory has a session of its own, with its client's environment", async () => {
  const { run, json, root, project } = sandbox();
  const cwd = join(root, "other", "project");
  mkdirSync(cwd, { recursive: true });
  await run(["prompt", "X=here"], { env: { WHO: "first" } });
  expect((await run(["prompt", "echo $X$WHO; pwd"], { cwd, env: { WHO: "second" } })).stdout).toBe(`second\n${cwd}\n`);
  expect((await run(["prompt", "-"], { input: "echo $X\npwd\n" })).stdout).toBe(`here\n${project}\n`);
  expect(await json(["ls"])).toMatchObject([{ cwd: project }, { cwd }]);
});

test("exec leaves no session behind", async () => {
  const { run, json } = sandbox();
  expect(await run(["exec", "echo", "one", "turn"])).toMatchObject({ code: 0, stdout: "one turn\n" });
  expect(await json(["ls"])).toEqual([]);
});

test("open is lazy, and a closed session refuses prompts and keeps its log", async () => {
  const { run, json } = sandbox();
  expect(await json(["open", "s"])).toMatchObject([{ state: "new", agentPid: null }]);
  await run(["prompt", "-s", "s", "echo said"]);
  const pid = expect.any(Number);
  expect(await json(["status", "s"])).toMatchObject([{ state: "idle", agentPid: pid, holderPid: pid }]);
  expect(await run(["close", "s"])).toMatchObject({ code: 0, stdout: "s: closed\n" });
  expect(await json(["prompt", "-s", "s", "true"])).toMatchObject([{ error: { code: "session_closed" } }]);
  expect((await run(["log", "s"])).stdout).toBe("said\n");
  expect((await run(["status", "missing"])).code).toBe(4);
});

test("names and prompts that look like paths, options or commands stay text", async () => {
  const { run, json, root, project } = sandbox();
  const names = [
    "../../escaped",
    "$(touch made); `touch made`",
    "--all",
    "'; DROP TABLE sessions; --",
    "__proto__",
    "名 🙂",
  ];
  for (const name of names) expect((await run(["open", `--session=${name}`])).code).toBe(0);
  expect((await json(["ls"])).map(({ name }) => name)).toEqual(names);
  const text = '"}\n{"type":"shutdown"} $(touch made) \u2028';
  expect((await run(["prompt", "-s", names[0], `printf %s '${text}'`])).stdout).toBe(text);
  const { stdout } = await run(["log", "--json", names[0]]);
  expect(stdout).toContain("\\u2028");
  expect(stdout).not.toContain("\u2028");
  expect([readdirSync(root).sort(), readdirSync(project)]).toEqual([[".cache", "home", "project"], []]);
});

test("--agent is split like a shell's words, expands nothing, and must match the session's", async () => {
  const { run, json, project } = sandbox();
  const [{ agent }] = await json(["open", "s", "--agent", `./bin/agent 'a b'c "d \\"e\\"" f\\ g '' $HOME; *`]);
  expect(agent).toEqual({ command: join(project, "bin/agent"), args: ["a bc", 'd "e"', "f g", "", "$HOME;", "*"] });
  const mismatch = await run(["prompt", "-s", "s", "--agent", "shell", "true"]);
  expect(mismatch).toMatchObject({ code: 2, stderr: expect.stringContaining("bin/agent") });
});

test("a missing program and a missing directory are named, and harm no other session", async () => {
  const { run, json, root } = sandbox();
  await run(["prompt", "X=well"]);
  const { error } = (await json(["exec", "--agent", "no-such-agent --acp", "hi"])).at(-1);
  expect(error).toMatchObject({ code: "agent_not_found", mayHaveBeenDelivered: false });
  expect(error.detail).toContain("no-such-agent");

  const cwd = join(root, "gone");
  mkdirSync(cwd);
  await run(["open", "gone"], { cwd });
  rmSync(cwd, { recursive: true });
  expect(await run(["prompt", "-s", "gone", "true"])).toMatchObject({ code: 1, stderr: expect.stringContaining(cwd) });
  expect((await run(["prompt", "echo $X"])).stdout).toBe("well\n");
});

test("--timeout and --no-wait only stop waiting", async () => {
  const { run, gate } = sandbox();
  const { wait, open } = gate();
  expect((await run(["prompt", "--no-wait", `${wait}; X=first`])).code).toBe(0);
  const second = ["prompt", "--id", "k", 'X="$X second"'];
  expect((await run([...second, "--no-wait"])).code).toBe(0);
  const { code, stdout } = await run([...second, "--json", "--timeout", "0.5"]);
  expect([code, jsonLines(stdout).at(-1).error.code]).toEqual([3, "timeout"]);
  await open();
  expect((await run(["prompt", "echo $X"])).stdout).toBe("first second\n");
});

test.each(["Ctrl-C", "cancel"])("%s cancels the turn, and the session goes on", async (how) => {
  const { run, start, gate } = sandbox();
  const turn = start(["prompt", `X=kept; echo begun; ${gate().wait}; echo never`]);
  await turn.until("begun");
  if (how === "cancel") expect((await run(["cancel"])).code).toBe(0);
  else turn.child.kill("SIGINT");
  expect(await turn.done).toMatchObject({ code: 130, stdout: expect.not.stringContaining("never") });
  expect((await run(["prompt", "echo $X"])).stdout).toBe("kept\n");
});

test("a reader that leaves ends the command quietly", async () => {
  const { start, gate } = sandbox();
  const first = gate("first");
  const turn = start(["prompt", `echo one; ${first.wait}; echo two; ${gate("second").wait}`]);
  await turn.until("one");
  turn.child.stdout.destroy();
  await first.open();
  expect(await turn.done).toMatchObject({ code: 0, stderr: DEFAULT_SHELL_NOTE });
});
