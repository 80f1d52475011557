import { isProcessRunning } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { editStore } from "./edit-store.js";
import { sandbox } from "./sandbox.js";

const FILL_DISK = "CREATE TRIGGER full BEFORE INSERT ON log BEGIN SELECT raise(FAIL, 'disk full'); END";

test("a disk that fills in mid-turn does not advise sending the prompt again", async () => {
  const { start, run, gate, home } = sandbox();
  const { wait, open } = gate();
  const prompt = start(["prompt", "-s", "a", `echo began; ${wait}; echo ended`]);
  await prompt.until("began");
  editStore(home, FILL_DISK);
  await open();
  const { code, stderr } = await prompt.done;
  editStore(home, "DROP TRIGGER full");
  expect(code).toBe(1);
  expect(stderr).toContain("may have been delivered");
  expect(stderr).not.toMatch(/refused|try again/);
  expect((await run(["wait", "a"])).code).toBe(0);
  expect((await run(["log", "a"])).stdout).toBe("began\nended\n");
});

test("each failure of a prompt says whether it may have been delivered, and no other command's does", async () => {
  const { run, json } = sandbox();
  const missing = await run(["prompt", "-s", "m", "--agent", "/absent/agent", "hi"]);
  expect(missing.stderr).toContain("The prompt was not delivered");
  expect((await run(["prompt", "-s", "a", "kill -9 $PPID"])).stderr).toContain("may have been delivered");
  expect((await run(["prompt", "-s", "a", "true"])).stderr).toContain("The prompt was not delivered");
  expect((await run(["park", "a"])).stderr).not.toContain("delivered");
  await run(["close", "a"]);
  const [{ error }] = await json(["prompt", "-s", "a", "true"]);
  expect(error).toMatchObject({ code: "session_closed", mayHaveBeenDelivered: false });
});

test("the log keeps a queued prompt that was never delivered, and says so", async () => {
  const { start, run, json, gate } = sandbox();
  const running = start(["prompt", "-s", "a", `echo began; ${gate().wait}`]);
  await running.until("began");
  running.child.kill("SIGKILL");
  await run(["prompt", "-s", "a", "--no-wait", "echo the queued one"]);
  const [[{ pid }], [{ holderPid, agentPid }]] = [await json(["daemon", "status"]), await json(["status", "a"])];
  for (const each of [pid, holderPid, -agentPid]) process.kill(each, "SIGKILL");
  await expect.poll(() => isProcessRunning(pid)).toBe(false);
  await run(["wait", "a"]);

  const ends = (await json(["log", "a"])).filter(({ type }) => type === "turn_ended");
  expect(ends.map(({ prompt }) => prompt)).toEqual([undefined, [{ type: "text", text: "echo the queued one" }]]);
  for (const format of ["text", "markdown"]) {
    const { stdout, stderr } = await run(["log", "a", "--format", format]);
    expect(stdout + stderr).toMatch(/> echo the queued one\s+\S*\[never delivered\] session_lost/);
    expect((stdout + stderr).match(/never delivered/g)).toHaveLength(1);
  }
});
