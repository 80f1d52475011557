import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { configured } from "./configured.js";
import { jsonLines, sandbox } from "./sandbox.js";

const RESULT = ["--format", "result"];

test("prompt and wait print the same one result, also for a usage error, a timeout and a signal", async () => {
  const { run, start, gate, json } = sandbox();
  const first = await run(["prompt", "-s", "a", "--stdin", ...RESULT, "echo one"], { input: "echo two" });
  const [{ duplicate, ...result }, ...more] = jsonLines(first.stdout);
  expect([first.code, duplicate, more]).toEqual([0, false, []]);
  expect(result).toMatchObject({ ok: true, session: "a", ending: "done", stopReason: "end_turn", text: "one\ntwo\n" });
  expect(jsonLines((await run(["wait", "a", ...RESULT])).stdout)).toEqual([result]);

  const bad = await run(["prompt", ...RESULT, "--no-wait", "x"]);
  expect([bad.code, jsonLines(bad.stdout)]).toMatchObject([2, [{ ok: false, text: "", error: { code: "usage" } }]]);

  const [reached, held] = [gate("reached"), gate("held")];
  const killed = start(["prompt", "-s", "a", ...RESULT, `${reached.wait}; ${held.wait}`]);
  await reached.open();
  killed.child.kill("SIGTERM");
  expect(jsonLines((await killed.done).stdout)).toMatchObject([
    { ok: false, ending: null, error: { code: "interrupted", mayHaveBeenDelivered: true } },
  ]);
  expect(killed.child.signalCode).toBe("SIGTERM");
  const late = await run(["wait", "a", "--timeout", "0.2", ...RESULT]);
  expect([late.code, jsonLines(late.stdout)]).toMatchObject([3, [{ ok: false, error: { code: "timeout" } }]]);

  const queued = start(["prompt", "-s", "a", ...RESULT, "echo never"]);
  await expect.poll(async () => (await json(["status", "a"]))[0].queuedPrompts, { timeout: 20_000 }).toBe(1);
  queued.child.kill("SIGINT");
  const withdrawn = await queued.done;
  expect(jsonLines(withdrawn.stdout)).toMatchObject([
    { ending: "withdrawn", delivered: false, error: { code: "interrupted", mayHaveBeenDelivered: false } },
  ]);
  expect(withdrawn.stderr).toContain("was not delivered");
});

test("exec --ephemeral leaves no file or process, after a success, a failure, a signal or a kill", async () => {
  const { root, project, run, start, gate } = sandbox();
  const tmp = join(root, "t");
  mkdirSync(tmp);
  const options = { env: { TMPDIR: tmp, HOLDFAST_SOCKET: join(root, "other.sock") } };
  const exec = ["exec", "--ephemeral", ...RESULT];
  const left = () => [
    ...readdirSync(tmp),
    ...readdirSync(root).filter((name) => !/^(t|project|gate-.*)$/.test(name)),
    ...execFileSync("ps", ["-Aww", "-o", "args="], { encoding: "utf8" })
      .split("\n")
      .filter((line) => line.includes(tmp)),
  ];
  execFileSync("git", ["init", "-q"], { cwd: project });
  const done = await run([...exec, "echo", "prompt", "| tee made"], options);
  expect(jsonLines(done.stdout)).toMatchObject([
    { ok: true, text: "prompt\n", changes: { files: [{ path: "made" }] } },
  ]);
  await expect.poll(left, { timeout: 20_000 }).toEqual([]);

  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    const reached = gate(`gate-${signal}`);
    const running = start([...exec, `${reached.wait}; sleep 600`], options);
    await reached.open();
    running.child.kill(signal);
    const results = jsonLines((await running.done).stdout);
    expect(results).toMatchObject(signal === "SIGKILL" ? [] : [{ ok: false, error: { code: "interrupted" } }]);
    await expect.poll(left, { timeout: 20_000 }).toEqual([]);
  }

  expect((await run([...exec, "--worktree", "x"], options)).stderr).toContain("does not go with --worktree");
  writeFileSync(join(project, ".holdfast.jsonc"), '{ "agents": { "mine": { "command": "/bin/false" } } }');
  const failureOf = async () => jsonLines((await run([...exec, "--agent", "mine", "x"], options)).stdout)[0].error.code;
  expect(await failureOf()).toBe("untrusted_file");
  await expect.poll(left, { timeout: 20_000 }).toEqual([]);
  await run(["trust", ".holdfast.jsonc"]);
  expect(await failureOf()).toBe("agent_start_failed");
  expect(readdirSync(tmp)).toEqual([]);
});

test("exec --ephemeral suggests only commands that work: an answer in its home, and none for a session that is gone", async () => {
  const { start, run, byCommand } = configured();
  const script = agentScript([{ permission: { title: "Push" } }]);
  const asking = start(["exec", "--ephemeral", ...RESULT, ...byCommand, script]);
  let stderr = "";
  asking.child.stderr.on("data", (text) => {
    stderr += text;
  });
  await asking.until("or: holdfast", "stderr");
  const answer = await run(/To answer: holdfast (.*)/.exec(stderr)[1].split(" "));
  expect([answer.code, answer.stderr]).toEqual([0, ""]);
  expect(jsonLines((await asking.done).stdout)).toMatchObject([{ ok: true, text: "allow" }]);

  const lost = await run(["exec", "--ephemeral", ...RESULT, "kill -9 $PPID"]);
  expect(jsonLines(lost.stdout)).toMatchObject([{ error: { code: "session_lost", mayHaveBeenDelivered: true } }]);
  expect(lost.stderr).toContain("leave out --ephemeral");
  expect(lost.stdout + lost.stderr).not.toMatch(/restart|--from|Read the session's log|HOLDFAST_HOME/i);
});
