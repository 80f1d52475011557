import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureDaemon } from "@holdfast/agent-connection";
import { isProcessRunning, startScriptedDaemon } from "@holdfast/testkit";
import { expect, onTestFinished, test } from "vitest";
import { CLI, sandbox } from "../cli/sandbox.js";

const input = JSON.stringify({ session_id: "abc", cwd: "/" });
const LIFECYCLE_COMMANDS = [
  ["open", "other"],
  ["close", "s"],
  ["checkpoint", "s"],
  ["handover", "s"],
  ["hook", "claude", "SessionEnd", "--timeout", "60"],
];

function script(path, body, mode = 0o755) {
  mkdirSync(join(path, ".."), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode });
  return path;
}

/** A real holdfast that reports this contract, and notes each call. */
function reporting(path, contract) {
  const version = `[ "$1" = version ] && exec echo '${JSON.stringify({ lifecycleContract: contract })}'`;
  return script(path, `echo "$*" >> "$0.calls"\n${version}\nexec "${process.execPath}" "${CLI}" "$@"`);
}

function storeBytes(home) {
  const names = ["store.sqlite", "store.sqlite-wal"].filter((name) => existsSync(join(home, name)));
  return names.map((name) =>
    createHash("sha256")
      .update(readFileSync(join(home, name)))
      .digest("hex"),
  );
}

test.for([
  ["executable_absent", (root) => join(root, "nothing")],
  ["contract_too_old", (root) => reporting(join(root, "old"), 0)],
])("with %s, each of the five commands journals a failure and touches nothing", async ([cause, make]) => {
  const { run, json, root, home } = sandbox();
  await run(["open", "s"]);
  await run(["hook", "claude", "SessionStart", "--timeout", "60"], { input });
  const before = storeBytes(home);
  const env = { HOLDFAST_BIN: make(root) };
  for (const command of LIFECYCLE_COMMANDS) {
    const { code, stdout } = await run(command, { env, input });
    expect([command[0], code, stdout]).toEqual([command[0], command[0] === "hook" ? 0 : 7, ""]);
  }
  expect(storeBytes(home)).toEqual(before);
  expect(await json(["ls"])).toMatchObject([{ episode: { state: "open" } }, { episode: { state: "open" } }]);
  const findings = LIFECYCLE_COMMANDS.map(([command]) => ({ type: "provider.event.failed", command, cause }));
  const health = await run(["health", "--json"]);
  expect([health.code, JSON.parse(health.stdout)]).toMatchObject([1, { healthy: false, findings }]);

  expect((await json(["health", "--ack"], { env }))[0].findings).toMatchObject([
    { type: "lifecycle_contract_unmet", cause },
    ...findings,
  ]);
  expect(await run(["health"])).toMatchObject({ code: 0, stdout: expect.stringContaining("Healthy") });
});

test.for([
  ["executable_cannot_run", (path) => script(path, "true", 0o644)],
  ["executable_cannot_run", (path) => script(path, "echo broken >&2; exit 1")],
  ["executable_cannot_run", (path) => script(path, `[ "$1" = version ] && echo '{"lifecycleContract":1}'`)],
  ["contract_missing", (path) => script(path, `echo '{"error":{"code":"usage"}}'; exit 2`)],
  ["contract_missing", (path) => reporting(path, "1")],
  ["executable_hangs", (path) => script(path, 'sleep 600 & echo $! > "$0.pid"; wait')],
])("%s is named, and no store is made (%#)", async ([cause, make]) => {
  const { run, json, root, home } = sandbox();
  const bin = make(join(root, "bin"));
  expect((await run(["prompt", "true"], { env: { HOLDFAST_BIN: bin } })).code).toBe(7);
  expect(await json(["health"])).toMatchObject([{ findings: [{ command: "prompt", cause }] }]);
  expect(existsSync(join(home, "store.sqlite"))).toBe(false);
  if (cause === "executable_hangs")
    await expect.poll(() => isProcessRunning(Number(readFileSync(`${bin}.pid`, "utf8")))).toBe(false);
});

test("the current release is asked and starts the daemon, a newer contract is accepted, and HOLDFAST_BIN comes first", async () => {
  const { run, json, root, home } = sandbox();
  const release = reporting(join(root, "release/bin/holdfast"), 2);
  mkdirSync(join(home, "releases"), { recursive: true });
  symlinkSync(join(root, "release"), join(home, "releases/current"));
  const old = { env: { HOLDFAST_BIN: reporting(join(root, "old"), 0) } };
  expect((await run(["open", "s"], old)).code).toBe(7);
  expect((await run(["open", "s"])).code).toBe(0);
  expect(readFileSync(`${release}.calls`, "utf8")).toMatch(/^version --json\n.* daemon run\n$/);

  expect((await run(["prompt", "-s", "s", "echo known"], old)).stdout).toBe("known\n");
  expect((await run(["prompt", "-s", "unknown", "true"], old)).code).toBe(7);
  expect(await json(["version"])).toMatchObject([{ lifecycleContract: 1 }]);
});

test.for([
  ["a link to nothing", (current) => symlinkSync("gone", current)],
  ["a link to itself", (current) => symlinkSync("current", current)],
  ["a directory with no program", (current) => mkdirSync(current)],
])("when the current release is %s, no command and no app starts another build", async ([, make]) => {
  const { run, home, env } = sandbox();
  mkdirSync(join(home, "releases"), { recursive: true });
  make(join(home, "releases/current"));
  const commands = [["ls"], ["status", "s"], ["daemon", "start"], ["console"], ["prompt", "true"], ["open", "s"]];
  for (const command of commands) {
    const { code, stderr } = await run(command);
    expect([command[0], code]).toEqual([command[0], /prompt|open/.test(command[0]) ? 7 : 1]);
    expect(stderr).toContain(join(home, "releases/current/bin/holdfast"));
    expect(stderr).toContain("holdfast-lifeboat rollback");
  }
  for (const orphan of [false, true]) {
    const started = ensureDaemon({ env, orphan, fallbackBin: [process.execPath, CLI] });
    await expect(started).rejects.toMatchObject({ code: "daemon_program_not_found" });
  }
  expect(existsSync(join(home, "store.sqlite"))).toBe(false);
  expect((await run(["ls"], { env: { HOLDFAST_BIN: CLI } })).code).toBe(0);
});

test("a daemon that runs is held to the contract too", async () => {
  const { run, json } = sandbox();
  const daemon = await startScriptedDaemon();
  onTestFinished(() => daemon[Symbol.asyncDispose]());
  const env = { HOLDFAST_SOCKET: daemon.socketPath };
  for (const command of [
    ["open", "s"],
    ["prompt", "-s", "s", "hello"],
  ])
    expect((await run(command, { env })).code).toBe(7);
  expect((await json(["health"]))[0].findings).toMatchObject([
    { cause: "contract_missing" },
    { cause: "contract_missing" },
  ]);
});
