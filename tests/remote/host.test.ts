import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { agentScript, isProcessRunning } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { withRepository } from "../cli/repository.js";
import { DEFAULT_SHELL_NOTE, jsonLines } from "../cli/sandbox.js";
import { testAgent } from "../cli/with-agent.js";
import { farMachine, nearMachine, sshTo, writeScript } from "./machines.js";

function machines() {
  const far = farMachine();
  return { far, near: nearMachine(sshTo({ box: far })) };
}

const BOX = ["--host", "box"];

test("--host works in the far directory's own session and environment, through a login's banner", async () => {
  const { far, near } = machines();
  far.onLogin(`echo Welcome; echo '{"type":"news"}'; echo noise >&2; printf 'no line end'`);
  const result = await near.run([...BOX, "prompt", 'X=kept; echo "$SIDE/$NEAR_ONLY"; pwd']);
  expect(result).toEqual({ code: 0, stdout: `far/\n${far.project}\n`, stderr: DEFAULT_SHELL_NOTE });
  expect((await far.run(["prompt", "echo $X"])).stdout).toBe("kept\n");
  expect((await near.run([...BOX, "exec", "pwd"])).stdout).toBe(`${far.project}\n`);
  const events = (...args) => near.run([...BOX, "events", ...args]);
  const lines = jsonLines((await events("--json")).stdout);
  expect(lines[0]).toMatchObject({ type: "session_opened", logCursor: expect.stringMatching(/^\w+:0$/) });
  const { stdout } = await events("--since", lines[0].cursor);
  expect(stdout).toContain("turn ended: end_turn\n");
  expect(stdout.split("\n")[0]).toContain(lines[1].cursor);
  expect(existsSync(near.home)).toBe(false);
});

test("--host carries a worktree, its diff, an undo and a merge", async () => {
  const { far, near } = machines();
  const { read } = withRepository(far);
  const run = (...args) => near.run([...BOX, ...args]);
  expect((await run("prompt", "-s", "w", "--worktree", "echo two > a.txt")).stderr).toContain("1 file +1 -1");
  await far.run(["prompt", "-s", "w", "echo three > a.txt"]);
  expect((await run("diff", "w", "--turn", "2")).stdout).toContain("-two\n+three\n");
  expect((await run("undo", "w")).stderr).toContain("holdfast --host box undo w --turn 2 --redo");
  expect((await run("merge", "w")).code).toBe(0);
  expect(read("a.txt")).toBe("two\n");
});

test("--cwd and an agent's path are found on the host", async () => {
  const agent = testAgent();
  const { far, near } = machines();
  mkdirSync(join(far.project, "sub"));
  writeScript(join(far.project, "agent"), `exec ${agent.commandLine}`);
  const script = agentScript([{ report: "cwd" }]);
  for (const cwd of ["sub", "~/project/sub"]) {
    expect(await near.run([...BOX, "prompt", "--cwd", cwd, "--agent", "./agent", script])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(join(far.project, "sub")),
    });
  }
  expect(await near.json([...BOX, "prompt", "--cwd", "absent", "pwd"])).toMatchObject([
    { error: { code: "directory_not_found" } },
  ]);
});

test("a turn waits for a host that is away, and says so", async () => {
  const { far, near } = machines();
  const { wait, open } = far.gate();
  const turn = near.start([...BOX, "prompt", `echo one; ${wait}; echo two`]);
  await turn.until("one");
  far.onLogin("exit 255");
  far.signalLinks("SIGKILL");
  await open();
  await turn.until("Lost the link to box", "stderr");
  far.onLogin("");
  expect(await turn.done).toMatchObject({ code: 0, stdout: "one\ntwo\n" });
});

test("Ctrl-C ends a command whose host is away", async () => {
  const { far, near } = machines();
  const turn = near.start([...BOX, "prompt", `echo one; ${far.gate().wait}`]);
  await turn.until("one");
  far.onLogin("exit 255");
  far.signalLinks("SIGKILL");
  await turn.until("Lost the link to box", "stderr");
  turn.child.kill("SIGINT");
  expect((await turn.done).code).toBe(130);
});

/** A machine whose ssh never gets through. `begun` gives that ssh's pid. */
function hangingSsh() {
  const near = nearMachine('echo $$ > "$HOME/pid.new"; mv "$HOME/pid.new" "$HOME/pid"; exec sleep 20');
  const file = join(near.root, "pid");
  async function begun() {
    await expect.poll(() => existsSync(file), { timeout: 15_000 }).toBe(true);
    return Number(readFileSync(file, "utf8"));
  }
  return { near, begun };
}

test.each([["prompt", "true"], ["wait"]])("--timeout holds for the first connection of %s", async (...args) => {
  expect(await hangingSsh().near.run([...BOX, ...args, "--timeout", "0.2"])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("box has not answered, and nothing was sent"),
  });
});

test.each([["prompt", "true"], ["ls"]])("Ctrl-C leaves no ssh behind that %s has begun", async (...args) => {
  const { near, begun } = hangingSsh();
  const command = near.start([...BOX, ...args]);
  const ssh = await begun();
  command.child.kill("SIGINT");
  const { code } = await command.done;
  await expect.poll(() => isProcessRunning(ssh), { timeout: 5000 }).toBe(false);
  expect(code).toBe(130);
});

test("a host that a list names twice is still that host, and not this machine", async () => {
  const { near } = machines();
  expect((await near.run(["--host", "box,box", "prompt", "echo $SIDE"])).stdout).toBe("far\n");
  expect(await near.json(["ls", "--host", "box,box", "--host", "box"])).toMatchObject([{ host: "box" }]);
});

test("megabytes of any script cross the link whole, both ways", async () => {
  const { near } = machines();
  const text = `${"é日😀".repeat(100)}\n`.repeat(3000);
  const { stdout } = await near.run([...BOX, "prompt", "-"], { input: `cat <<'END'\n${text}END` });
  expect(stdout === text).toBe(true);
});

test("suggested commands name the host", async () => {
  const { near } = machines();
  expect(await near.run([...BOX, "status", "nobody"])).toMatchObject({
    code: 4,
    stderr: expect.stringContaining("holdfast --host box ls"),
  });
});

test("daemon status and stop start no daemon over there", async () => {
  const { far, near } = machines();
  expect(await near.json([...BOX, "daemon", "status"])).toMatchObject([{ error: { code: "daemon_not_running" } }]);
  expect(await near.json([...BOX, "daemon", "stop"])).toEqual([{ stopped: false }]);
  expect(await near.json([...BOX, "daemon", "start"])).toMatchObject([{ home: far.home }]);
  expect(await near.json([...BOX, "daemon", "stop"])).toMatchObject([{ stopped: true }]);
});

test("a failed ssh, a missing ssh and a missing holdfast are each named", async () => {
  const { far, near } = machines();
  const failure = async (args: string[], env?: Record<string, string>) => {
    const { code, stderr } = await near.run([...args, "ls"], { env });
    expect(code).toBe(1);
    return stderr;
  };
  expect(await failure(["--host", "down"])).toMatch(/reach holdfast on down.*Connection refused.*ssh down/s);
  expect(await failure(BOX, { PATH: near.project })).toContain("Install OpenSSH");
  expect(await failure([...BOX, "--remote-bin", "absent"])).toMatch(/absent: .*not found.*--remote-bin/s);

  mkdirSync(join(far.root, "it's $here"));
  renameSync(far.program, join(far.root, "it's $here/hf"));
  const moved = ["--remote-bin", "~/it's $here/hf", "--remote-home", "~/home"];
  expect(await near.json([...BOX, ...moved, "daemon", "start"])).toMatchObject([{ home: far.home }]);
});

test.each([
  [["--host=-v", "ls"], "Not a host"],
  [["--host", "a,b", "status"], "Only ls takes several"],
  [["--remote-home", "x", "ls"], "needs --host"],
  [[...BOX, "--home", "x", "ls"], "--remote-home"],
  [[...BOX, "health"], "does not take --host"],
])("%j is a usage error", async (args, words) => {
  expect(await nearMachine(sshTo({})).run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
});

test("ls lists the hosts that answer, and names the one that does not", async () => {
  const [a, b] = [farMachine(), farMachine()];
  const near = nearMachine(sshTo({ a, b }));
  await Promise.all([a.run(["open", "first"]), b.run(["open", "second"])]);
  const { code, stdout, stderr } = await near.run(["ls", "--host", "a,down", "--host", "b"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^HOST +NAME.*\na +first +new.*\nb +second +new.*\n$/);
  expect(stderr).toMatch(/Could not list down.*Connection refused/s);
  expect(jsonLines((await near.run(["ls", "--json", "--host", "down,b"])).stdout)).toMatchObject([
    { host: "b", name: "second" },
    { host: "down", error: { code: "bridge_failed" } },
    { error: { code: "hosts_failed" } },
  ]);
});

test("ls shows the queue, the usage and what is asked, without the agent's control sequences", async () => {
  const agent = testAgent();
  const { far, near } = machines();
  const script = agentScript([
    { update: { sessionUpdate: "usage_update", used: 53_000, size: 200_000, cost: { amount: 1.5, currency: "USD" } } },
    { permission: { title: "\x1b]0;title\x07\x1b[31mRun\x1b[2J\nmake" } },
  ]);
  const turn = near.start([...BOX, "prompt", "-s", "s", "--agent", agent.commandLine, script]);
  await turn.until("holdfast --host box approve s", "stderr");
  await far.run(["prompt", "-s", "s", "--no-wait", agentScript([{ say: "next" }])]);
  expect((await far.run(["ls"])).stdout).toMatch(
    /^NAME +STATE +AGE +QUEUED +USAGE +AGENT +DIRECTORY +ASKS\ns +busy, needs an answer +\d+[sm] +1 +53k\/200k tokens, 1.50 USD .* Run make\n$/,
  );
  await near.run([...BOX, "approve", "s"]);
  expect((await turn.done).code).toBe(0);
});
