import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_SHELL_NOTE, sandbox } from "./sandbox.js";

test("a turn goes on when its client is killed, and log --follow shows all of it once", async () => {
  const { run, start, gate } = sandbox();
  const { wait, open } = gate();
  const turn = start(["prompt", "-s", "s", `echo one; ${wait}; echo two`]);
  await turn.until("one");
  turn.child.kill("SIGKILL");
  await turn.done;
  const log = start(["log", "s", "--follow"]);
  await log.until("one");
  await open();
  await log.until("two");
  await run(["close", "s"]);
  expect(await log.done).toMatchObject({ code: 0, stdout: "one\ntwo\n" });
});

test("a waiting prompt starts the next daemon, and carries on", async () => {
  const { json, start, gate } = sandbox();
  const { wait, open } = gate();
  const turn = start(["prompt", `echo one; ${wait}; echo two`]);
  await turn.until("one");
  process.kill((await json(["daemon", "status"]))[0].pid, "SIGKILL");
  await open();
  expect(await turn.done).toEqual({ code: 0, stdout: "one\ntwo\n", stderr: DEFAULT_SHELL_NOTE });
});

test.each([[[]], [["--json"]]])("prompt --id twice runs once and prints the same twice, with %j", async (flags) => {
  const { run, project } = sandbox();
  const args = ["prompt", ...flags, "--id", "k", "echo ran >> count; cat count"];
  const first = await run(args);
  expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining("ran") });
  expect(await run(args)).toEqual({ ...first, stderr: first.stderr.replace(/^No agent was named.*\n.*\n/, "") });
  expect(readFileSync(join(project, "count"), "utf8")).toBe("ran\n");
  expect(await run(["prompt", "--id", "k", "other"])).toMatchObject({ code: 2, stdout: "" });
});

test("log --since goes on from any line of --json", async () => {
  const { run, json } = sandbox();
  await run(["prompt", "echo one"]);
  await run(["prompt", "echo two; false"]);
  const lines = await json(["log"]);
  const index = lines.findIndex(({ type }) => type === "update");
  expect(await json(["log", "--since", lines[index].cursor])).toEqual(lines.slice(index + 1));
  const { cursor } = lines.find(({ type }) => type === "turn_ended");
  expect(await run(["log", "--since", cursor])).toMatchObject({
    stdout: "two\n",
    stderr: expect.stringContaining("exit 1"),
  });
  for (const bad of ["nonsense", "elsewhere:999"]) expect((await run(["log", "--since", bad])).code).toBe(2);
});

test("a lost session says how to go on, and only restart --fresh replaces its shell", async () => {
  const { run, json, start, gate } = sandbox();
  const turn = start(["prompt", "-s", "s", `X=old; echo begun; ${gate().wait}`]);
  await turn.until("begun");
  process.kill((await json(["status", "s"]))[0].agentPid, "SIGKILL");
  expect((await turn.done).code).toBe(6);
  const refused = await run(["prompt", "-s", "s", "true"]);
  expect(refused).toMatchObject({ code: 6, stderr: expect.stringContaining("holdfast restart --fresh s") });
  expect(await json(["restart", "s"])).toMatchObject([{ error: { code: "cannot_restore" } }]);
  expect((await run(["restart", "s", "--fresh"])).code).toBe(0);
  expect((await run(["prompt", "-s", "s", 'echo "[$X]"'])).stdout).toBe("[]\n");
  expect((await run(["log", "s"])).stderr).toContain("[restarted fresh]");

  expect(await json(["rm", "s"])).toMatchObject([{ error: { code: "session_not_closed" } }]);
  await run(["close", "s"]);
  expect((await run(["rm", "s"])).code).toBe(0);
  expect((await run(["log", "s"])).code).toBe(4);
});
