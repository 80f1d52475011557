import { spawn } from "node:child_process";
import { copyFileSync, linkSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, sandbox } from "../cli/sandbox.js";

test("the failure journal keeps its latest 200", async () => {
  const { run, json, home } = sandbox();
  await run(["hook", "claude", "Stop"]);
  const directory = join(home, "failures");
  const [first] = readdirSync(directory);
  for (let index = 100; index < 400; index++) copyFileSync(join(directory, first), join(directory, `0${index}.json`));
  await run(["hook", "nobody", "Stop"]);
  const [{ findings }] = await json(["health"]);
  expect([findings.length, findings.at(-1).provider]).toEqual([200, "nobody"]);
});

test("health finds a lost session and a damaged store, and --ack clears neither", async () => {
  const { run, json, home } = sandbox();
  await run(["prompt", "-s", "s", "seq 20000"]);
  await run(["prompt", "-s", "s", "exit"]);
  await expect.poll(async () => (await json(["status", "s"]))[0].state, { timeout: 60_000 }).toBe("lost");
  const lost = { type: "session_lost", session: "s", next: expect.stringContaining("restart --fresh s") };
  expect(await json(["health", "--ack"])).toMatchObject([{ healthy: false, findings: [lost] }]);

  await run(["daemon", "stop"]);
  await run(["daemon", "start"]);
  const path = join(home, "store.sqlite");
  const inTheLog = readFileSync(path).indexOf("9999\\n10000");
  const file = await open(path, "r+");
  await file.write(Buffer.alloc(4096, 0xff), 0, 4096, inTheLog - (inTheLog % 4096));
  await file.close();
  expect((await json(["health"]))[0].findings[0].type).toBe("store_corrupt");
});

test("health notices that the daemon's Node and directory are gone, and a new session fails with the cause", async () => {
  const { run, json, root, env } = sandbox();
  const directory = join(root, "doomed");
  const node = join(directory, "node");
  mkdirSync(directory);
  try {
    linkSync(process.execPath, node);
  } catch {
    copyFileSync(process.execPath, node);
  }
  const libraries = { LD_LIBRARY_PATH: join(process.execPath, "../../lib") };
  const daemon = spawn(node, [CLI, "--json", "daemon", "run"], { cwd: directory, env: { ...env, ...libraries } });
  await new Promise((resolve, reject) => daemon.on("exit", reject).stdout.once("data", resolve));
  rmSync(directory, { recursive: true });
  const details = (await json(["health"]))[0].findings.map(({ type, detail }) => `${type} ${detail}`);
  expect(details).toEqual([
    expect.stringMatching(/^daemon_file_missing.*Node binary/),
    expect.stringMatching(/^daemon_file_missing.*directory/),
  ]);
  expect(await run(["prompt", "true"])).toMatchObject({ code: 1, stderr: expect.stringContaining(`${node} ENOENT`) });
  await run(["daemon", "stop"]);
  expect((await run(["prompt", "echo well"])).stdout).toBe("well\n");
});
