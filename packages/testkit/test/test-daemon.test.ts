import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { DaemonClient } from "@holdfast/daemon-client";
import { agentScript, isProcessRunning, prepareTestDaemon, scriptedAgent, startTestDaemon } from "@holdfast/testkit";
import { expect, test } from "vitest";

async function call(daemon, command) {
  const client = new DaemonClient(daemon.socketPath);
  try {
    await client.connect();
    await client.waitForHello();
    return await client.call(command);
  } finally {
    client.close();
  }
}

/** The pids of a session's holder, its agent, and a grandchild that ignores SIGTERM. */
async function startSession(daemon, agent) {
  const { activeSessionId } = (await call(daemon, { type: "open_session", cwd: "/", agent })).session;
  const message = agentScript([{ grandchild: "stubborn" }]);
  await call(daemon, { type: "prompt_and_wait", activeSessionId, message, launchEnv: {} });
  const { holderPid, agentPid } = await call(daemon, { type: "get_session_status", session: activeSessionId });
  const pids = [holderPid, agentPid, (await agent.waitFor(({ type }) => type === "grandchild")).pid];
  expect(pids.map(isProcessRunning)).toEqual([true, true, true]);
  return pids;
}

test("is killed and started again, and refuses a second start", async () => {
  await using daemon = await startTestDaemon();
  const first = daemon.pid;
  expect((await call(daemon, { type: "get_daemon_status" })).pid).toBe(first);
  await expect(daemon.start()).rejects.toMatchObject({ code: "daemon_already_running" });
  await daemon.kill();
  expect(isProcessRunning(first)).toBe(false);
  await daemon.start();
  expect((await call(daemon, { type: "get_daemon_status" })).pid).toBe(daemon.pid);
});

test.each([
  ["a running daemon", async () => {}],
  ["a killed daemon", (daemon) => daemon.kill()],
  ["a stopped holder", async (_, holderPid) => process.kill(holderPid, "SIGSTOP")],
  ["a killed daemon and holder", (daemon, holderPid) => daemon.kill().then(() => process.kill(holderPid, "SIGKILL"))],
])("leaves nothing behind after %s", async (_, harm) => {
  await using agent = scriptedAgent();
  await using daemon = await startTestDaemon();
  const pids = [...(await startSession(daemon, agent)), daemon.pid];
  await harm(daemon, pids[0]);
  await daemon.dispose();
  expect(pids.filter(isProcessRunning)).toEqual([]);
  expect(existsSync(daemon.home)).toBe(false);
});

test("ends a daemon that another started, spares other homes, and removes no home that it did not make", async () => {
  await using outer = await startTestDaemon();
  const home = join(outer.home, "x".repeat(150));
  mkdirSync(home, { mode: 0o700 });
  await using owner = prepareTestDaemon({ home });
  await using other = await startTestDaemon({ home });
  await owner.dispose();
  expect([other.pid, outer.pid].map(isProcessRunning)).toEqual([false, true]);
  expect(readdirSync(home)).toContain("run");
  expect(existsSync(dirname(owner.socketPath))).toBe(false);
});
