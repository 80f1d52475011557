import { rmSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { configured } from "./configured.js";
import { jsonLines } from "./sandbox.js";
import { testAgent } from "./with-agent.js";

function fleet() {
  const box = configured();
  const states = async () => Object.fromEntries((await box.json(["ls"])).map(({ name, state }) => [name, state]));
  const begin = async (names: string[], text = "hello", flags = box.byCommand) => {
    for (const name of names) await box.run(["prompt", "-s", name, ...flags, text]);
  };
  const lose = (names: string[], flags?: string[]) => begin(names, agentScript([{ exit: 3 }]), flags);
  return { ...box, states, begin, lose };
}

test("ls takes filters and a limit, and refuses a state that does not exist", async () => {
  const { run, json } = fleet();
  for (const name of ["fix-a", "fix-b", "docs"]) await run(["prompt", "-s", name, "true"]);
  const filters = ["--state", "idle,busy", "--cwd", ".", "--name", "FIX", "--using", "shell", "--limit", "1"];
  expect(await json(["ls", ...filters])).toMatchObject([{ name: "fix-b" }]);
  expect((await run(["ls", "--state", "lost"])).stderr).toContain("No session matches.");
  expect((await run(["ls", "--state", "asleep"])).stderr).toContain("--state takes new, starting");
});

test("park, restart, close and rm take several names, and one that fails stops no other", async () => {
  const { run, begin, states } = fleet();
  await begin(["a", "b", "kept"]);
  for (const [command, state] of [
    ["park", "parked"],
    ["restart", "idle"],
    ["close", "closed"],
    ["rm", "removed"],
  ]) {
    expect(await run([command, "-s", "a", "typo", "b", "a"])).toEqual({
      code: 4,
      stdout: `a: ${state}\nb: ${state}\n`,
      stderr: expect.stringMatching(/^holdfast: typo: .*\(unknown_session\)\n.*holdfast ls\n$/s),
    });
  }
  expect(await states()).toEqual({ kept: "idle" });
});

test("with --json each name has a line, in order, and the first failure gives the exit code", async () => {
  const { run, begin, json } = fleet();
  await begin(["live", "done"]);
  await run(["close", "done"]);
  const { code, stdout } = await run(["--json", "rm", "live", "", "typo", "done"]);
  expect(jsonLines(stdout)).toMatchObject([
    { session: "live", error: { code: "session_not_closed", next: "Close it with: holdfast close live" } },
    { session: "", error: { code: "usage" } },
    { session: "typo", error: { code: "unknown_session", detail: "Session: typo" } },
    { session: "done", removed: true },
  ]);
  expect(code).toBe(1);
  expect((await json(["rm", "typo"])).map(Object.keys)).toEqual([["error"]]);
});

test("every name is acted on, though the reader of the output has left", async () => {
  const { start, run, states } = fleet();
  const names = [..."abcdef"];
  for (const name of names) await run(["open", name]);
  const removal = start(["rm", ...names]);
  removal.child.stdout.destroy();
  expect((await removal.done).code).toBe(0);
  expect(await states()).toEqual({});
});

test("restart --all restores the lost that can be, and lists the rest without starting them afresh", async () => {
  const { run, begin, lose, states, received, write, root, home, byCommand } = fleet();
  expect(await run(["restart", "--all"])).toEqual({ code: 0, stdout: "", stderr: `No session is lost in ${home}.\n` });
  const forgetful = testAgent();
  const refusing = testAgent({ capabilities: ["resume"], newSession: [{ error: { code: -1 } }] });
  write("gone/file", "");
  await run(["open", "homeless", "--cwd", join(root, "gone"), ...byCommand]);
  await lose(["homeless"], []);
  rmSync(join(root, "gone"), { recursive: true });
  await lose(["forgetful"], ["--agent", forgetful.commandLine]);
  await lose(["a", "b"]);
  await begin(["blocked"], "hello", ["--agent", refusing.commandLine]);
  await begin(["well"]);

  const { code, stdout, stderr } = await run(["restart", "--all"]);
  expect([code, stdout]).toEqual([6, "a: idle\nb: idle\n"]);
  expect(stderr.split(/^holdfast: /m).slice(1)).toEqual([
    expect.stringMatching(/^homeless: .*directory_not_found.*gone.*holdfast restart homeless/s),
    expect.stringMatching(/^forgetful: .*cannot restore.*\b3\b.*holdfast restart --fresh forgetful/s),
    expect.stringMatching(/^blocked: .*session_blocked.*holdfast restart --fresh blocked/s),
  ]);
  const left = { homeless: "lost", forgetful: "lost", blocked: "blocked" };
  expect(await states()).toEqual({ ...left, a: "idle", b: "idle", well: "idle" });
  expect([received("session/new").length, received("session/resume").length]).toEqual([4, 2]);

  await run(["rm", ...Object.keys(left)]);
  await lose(["a"]);
  expect(await run(["restart", "--all"])).toEqual({ code: 0, stdout: "a: idle\n", stderr: "" });
});

test("health makes one finding of all lost sessions, and shows a repeated failure once", async () => {
  const { run, json, lose, home } = fleet();
  const names = [..."abcdefg"];
  await lose(names);
  for (let count = 0; count < 3; count++) await run(["hook", "claude", "Stop"], { input: "{" });
  const [{ findings }] = await json(["health"]);
  expect(findings).toMatchObject([
    ...names.map((session) => ({ type: "session_lost", session })),
    ...Array(3).fill({ cause: "invalid_payload" }),
  ]);
  const { code, stdout } = await run(["health"]);
  expect([code, stdout.match(/^(session_|provider).*/gm)]).toEqual([
    1,
    ["session_lost (7 sessions)", expect.stringMatching(/hook claude Stop invalid_payload \(3 times\)$/)],
  ]);
  expect(stdout).toContain("a, b, c, d, e and 2 more");
  expect((await run(["--home", home, "health"])).stdout).toContain(`holdfast --home ${home} restart --all`);
  expect((await run(["health", "--ack"])).stdout).toContain("Cleared 3");
});
