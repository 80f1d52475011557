import { existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "./sandbox.js";

test("status and stop start no daemon, and start starts one in a private home", async () => {
  const { run, json, home } = sandbox();
  expect(await json(["daemon", "status"])).toMatchObject([{ error: { code: "daemon_not_running" } }]);
  expect((await run(["daemon", "stop", "--all"])).code).toBe(0);
  expect(existsSync(home)).toBe(false);

  const [{ pid, socket }] = await json(["daemon", "start"]);
  expect(await json(["daemon", "status"])).toMatchObject([{ pid, socket }]);
  for (const path of [home, socket, join(home, "daemon.log")]) expect(statSync(path).mode & 0o077).toBe(0);

  expect(await json(["daemon", "stop"])).toEqual([{ stopped: true, pid }]);
  expect((await run(["daemon", "status"])).code).toBe(1);
});

test("racing starts give one daemon", async () => {
  const { json } = sandbox();
  const started = await Promise.all(Array.from({ length: 5 }, () => json(["daemon", "start"])));
  expect(started.flat()).toMatchObject(Array(5).fill({ pid: (await json(["daemon", "status"]))[0].pid }));
});

test("stop leaves a session running, and stop --all ends it with no daemon there", async () => {
  const { run, json } = sandbox();
  await run(["prompt", "X=kept"]);
  await run(["daemon", "stop"]);
  expect((await run(["prompt", "echo $X"])).stdout).toBe("kept\n");
  await run(["daemon", "stop"]);
  await run(["daemon", "stop", "--all"]);
  expect(await json(["status"])).toMatchObject([{ state: "closed", agentPid: null }]);
});

test("run serves in the foreground until SIGTERM, and refuses a second", async () => {
  const { start, json } = sandbox();
  const daemon = start(["daemon", "run", "--json"]);
  await daemon.until('"ready":true');
  expect(await json(["daemon", "run"])).toMatchObject([{ error: { code: "daemon_already_running" } }]);
  daemon.child.kill("SIGTERM");
  expect((await daemon.done).code).toBe(0);
});

test("no daemon is started for another daemon's socket", async () => {
  const { json, root, home } = sandbox();
  const HOLDFAST_SOCKET = join(root, "other.sock");
  const [{ error }] = await json(["ls"], { env: { HOLDFAST_SOCKET } });
  expect(error).toMatchObject({ code: "daemon_not_running", detail: expect.stringContaining(HOLDFAST_SOCKET) });
  expect(existsSync(home)).toBe(false);
});

test("a missing HOLDFAST_BIN and a home that is a file are named", async () => {
  const { json, root } = sandbox();
  const path = join(root, "nothing");
  const detail = expect.stringContaining(path);
  const env = { HOLDFAST_BIN: path };
  expect(await json(["ls"], { env })).toMatchObject([{ error: { code: "daemon_program_not_found", detail } }]);
  writeFileSync(path, "");
  expect(await json(["ls", "--home", path])).toMatchObject([{ error: { code: "home_unusable", detail } }]);
});

test.for(["run/daemon.sock", "run"])("a daemon whose %s is deleted listens again", async (path) => {
  const { run, json, home } = sandbox();
  await run(["open", "a"]);
  const [{ pid }] = await json(["daemon", "status"]);
  for (let round = 0; round < 2; round++) {
    rmSync(join(home, path), { recursive: true });
    expect((await run(["prompt", "-s", `s${round}`, "echo works"])).stdout).toBe("works\n");
  }
  rmSync(join(home, "run/daemon.sock"));
  expect(await json(["daemon", "stop"])).toEqual([{ stopped: true, pid }]);
});
