import { cpSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript, isProcessRunning } from "@holdfast/testkit";
import { expect, onTestFinished, test } from "vitest";
import { CLI, sandbox } from "./sandbox.js";
import { withAgent } from "./with-agent.js";

const methodsOf = (agent) => agent.records().flatMap(({ message }) => message?.method ?? []);
const toolOf = (agent) => agent.records().findLast(({ type }) => type === "grandchild").pid;
const TOOL = { grandchild: "detached" } as const;

/** Starts a program in a group of its own, from the shell agent of session `name`, and orphans it. */
async function startOrphan({ run, root }, name: string, { prefix = "", program = "/bin/sleep", args = ["600"] } = {}) {
  const starter = join(root, "orphan.cjs");
  writeFileSync(
    starter,
    `const child = require("node:child_process").spawn(process.argv[2], process.argv.slice(3), { detached: true, stdio: "ignore" });
     child.unref();
     console.log(String(child.pid));`,
  );
  const command = [prefix, process.execPath, starter, program, ...args].join(" ");
  const pid = Number((await run(["prompt", "-s", name, command])).stdout);
  expect(isProcessRunning(pid)).toBe(true);
  onTestFinished(() => void (isProcessRunning(pid) && process.kill(pid, "SIGKILL")));
  return pid;
}

test("close cancels the turn, sends session/close, and ends a tool that left the group", async () => {
  const { run, prompt, agent } = withAgent({ capabilities: ["close"] });
  await run(prompt([TOOL, { gate: "never" }], "--no-wait"));
  await agent.reached("never");
  expect((await run(["close", "s"])).code).toBe(0);
  expect(methodsOf(agent).slice(-3)).toEqual(["session/prompt", "session/cancel", "session/close"]);
  expect(isProcessRunning(toolOf(agent))).toBe(false);
});

test("close ends an agent that ignores the cancel, and sends no session/close where none is offered", async () => {
  const { run, prompt, agent } = withAgent();
  await run(prompt([{ ignoreCancel: true }, { gate: "never" }], "--no-wait"));
  const pid = await agent.reached("never");
  expect((await run(["close", "s"])).code).toBe(0);
  expect(methodsOf(agent).slice(-2)).toEqual(["session/prompt", "session/cancel"]);
  expect(isProcessRunning(pid)).toBe(false);
});

test.for([
  ["close", "s"],
  ["rm", "s"],
  ["daemon", "stop", "--all"],
])("a descendant outlives restart and park, and then %s ends it", async (command) => {
  const { run, prompt, agent } = withAgent({ capabilities: ["load", "close"] });
  await run(prompt([TOOL]));
  expect((await run(["restart", "s"])).code).toBe(0);
  expect((await run(["park", "s"])).code).toBe(0);
  expect(methodsOf(agent).slice(-4)).toEqual(["session/close", "initialize", "session/load", "session/close"]);
  expect(isProcessRunning(toolOf(agent))).toBe(true);
  expect((await run(command)).code).toBe(0);
  expect(isProcessRunning(toolOf(agent))).toBe(false);
});

test("close ends an orphan, and spares another session's, a shared server, another daemon and what opted out", async () => {
  const box = sandbox();
  const tmux = join(box.root, "tmux");
  symlinkSync("/bin/sleep", tmux);
  const own = await startOrphan(box, "a");
  const spared = [
    await startOrphan(box, "b"),
    await startOrphan(box, "a", { program: tmux }),
    await startOrphan(box, "a", { prefix: "HOLDFAST_SESSION_MARK=" }),
  ];
  const inner = ["--home", join(box.root, "inner")];
  try {
    await box.run(["prompt", "-s", "a", [process.execPath, CLI, ...inner, "prompt -s in true"].join(" ")]);
    const [{ agentPid, holderPid }] = await box.json([...inner, "status", "in"]);
    const { pid } = JSON.parse(readFileSync(join(box.root, "inner/run/daemon.json"), "utf8"));
    spared.push(agentPid, holderPid, pid);
    await box.run(["close", "a"]);
    expect(isProcessRunning(own)).toBe(false);
    expect(spared.filter(isProcessRunning)).toEqual(spared);
  } finally {
    await box.run([...inner, "daemon", "stop", "--all"]);
  }
});

test("close ends a child that has no mark, left the group and ignores SIGTERM", async () => {
  const { run, root } = sandbox();
  const [script, pidFile] = [join(root, "tool.cjs"), join(root, "pid")];
  writeFileSync(
    script,
    `require("node:child_process").spawn("/bin/sh", ["-c", "trap '' TERM; echo $$ > ${pidFile}; exec /bin/sleep 600"],
       { detached: true, stdio: "ignore", env: {} });`,
  );
  await run(["prompt", "-s", "a", "--no-wait", `${process.execPath} ${script}`]);
  await expect.poll(() => existsSync(pidFile) && readFileSync(pidFile, "utf8"), { timeout: 30_000 }).toMatch(/\n/);
  const pid = Number(readFileSync(pidFile, "utf8"));
  onTestFinished(() => void (isProcessRunning(pid) && process.kill(pid, "SIGKILL")));
  await run(["close", "a"]);
  expect(isProcessRunning(pid)).toBe(false);
});

test("a copy of the home ends none of the original's descendants", async () => {
  const box = sandbox();
  const orphan = await startOrphan(box, "a");
  await box.run(["daemon", "stop"]);
  const copy = join(box.root, "copy");
  cpSync(box.home, copy, { recursive: true, filter: (path) => !path.endsWith(".sock") });
  expect((await box.run(["--home", copy, "close", "a"])).code).toBe(0);
  await box.run(["--home", copy, "daemon", "stop", "--all"]);
  expect(isProcessRunning(orphan)).toBe(true);
  await box.run(["close", "a"]);
  expect(isProcessRunning(orphan)).toBe(false);
});

test.for(["SIGTERM", "SIGHUP"] as const)("%s to exec cancels the turn and ends the session", async (signal) => {
  const { start, json, agent } = withAgent();
  const exec = start(["exec", "--agent", agent.commandLine, agentScript([TOOL, { gate: "never" }])]);
  const pid = await agent.reached("never");
  exec.child.kill(signal);
  await exec.done;
  expect(exec.child.signalCode).toBe(signal);
  expect(methodsOf(agent)).toContain("session/cancel");
  expect([pid, toolOf(agent)].filter(isProcessRunning)).toEqual([]);
  expect(await json(["ls", "--all"])).toMatchObject([{ state: "closed" }]);
});

test("an agent has its client's umask, and not its daemon's", async () => {
  const { node, project } = sandbox();
  const runUnder = (umask: string, ...args: string[]) => {
    const code = `process.umask("${umask}"); require("node:child_process").execFileSync(process.execPath, process.argv.slice(1))`;
    return node(["-e", code, CLI, ...args]).done;
  };
  await runUnder("000", "prompt", "-s", "a", "touch open");
  await runUnder("077", "prompt", "-s", "b", "touch private$HOLDFAST_UMASK");
  expect(["open", "private"].map((name) => statSync(join(project, name)).mode & 0o777)).toEqual([0o666, 0o600]);
});

test("an agent's PWD is its session's directory", async () => {
  const { run, prompt, root, project } = withAgent();
  const { stdout } = await run(prompt([{ env: "PWD" }], "--cwd", project), { cwd: root, env: { PWD: root } });
  expect(stdout.trim()).toBe(project);
});
