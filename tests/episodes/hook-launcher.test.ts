import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../cli/sandbox.js";

/** Runs an installed command as a provider does, with nothing on PATH. */
function fire(command, HOME) {
  const options = { input: '{"session_id":"s"}', env: { HOME, PATH: "/absent" }, encoding: "utf8" } as const;
  return spawnSync("/bin/sh", ["-c", `${command} --timeout 60`], options);
}

/** A directory with a `holdfast` that is this script. */
function programDirectory(root, name, script) {
  const directory = join(root, name);
  mkdirSync(directory);
  writeFileSync(join(directory, "holdfast"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return directory;
}

test("a hook is recorded where PATH has no node", async () => {
  const { json, root } = sandbox();
  const [{ events }] = await json(["hooks", "install", "claude"]);
  expect(fire(events.Stop, root)).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(await json(["ls"])).toMatchObject([{ name: "claude-s" }]);
});

test("the default home's command names no user, and stays the same when Holdfast moves", async () => {
  const { json, root } = sandbox();
  for (const [name, changed] of Object.entries({ "Jo's old": true, new: false })) {
    const env = { HOLDFAST_HOME: "", PATH: programDirectory(root, name, `echo "${name}" "$@"`) };
    const [result] = await json(["hooks", "install", "codex"], { env });
    expect(result).toMatchObject({
      changed,
      events: { Stop: "~/.local/state/holdfast/hooks/holdfast hook codex Stop" },
    });
    expect(fire(result.events.Stop, root).stdout).toBe(`${name} hook codex Stop --timeout 60\n`);
  }
});

test("a hook whose program is gone exits 0, and health shows it, as it does a launcher that is gone", async () => {
  const { json, root, home } = sandbox();
  const PATH = programDirectory(root, "bin", "exit 127");
  const [{ events }] = await json(["hooks", "install", "claude"], { env: { PATH } });
  expect(fire(events.Stop, root)).toMatchObject({ status: 0, stdout: "" });
  expect(await json(["health", "--ack"])).toMatchObject([{ findings: [{ cause: "executable_cannot_run" }] }]);
  rmSync(join(home, "hooks"), { recursive: true });
  expect(await json(["health"])).toMatchObject([{ findings: [{ type: "hook_launcher_missing", provider: "claude" }] }]);
});

test("the hooks of 0.2.0 are recognised, and updated in place", async () => {
  const { run, json, root } = sandbox();
  const file = join(root, "settings.json");
  const events = ["SessionStart", "Stop", "PreCompact", "SessionEnd"];
  const groups = (event) => [{ hooks: [{ type: "command", command: `holdfast hook claude ${event}`, timeout: 15 }] }];
  writeFileSync(file, JSON.stringify({ hooks: Object.fromEntries(events.map((event) => [event, groups(event)])) }));
  const args = (verb) => ["hooks", verb, "claude", "--settings", file];
  expect(await json(args("status"))).toMatchObject([{ installed: true, upToDate: false }]);
  expect((await run(args("status"))).stderr).toContain(`holdfast hooks install claude --settings ${file}`);
  expect(await json(args("install"))).toMatchObject([{ installed: true, upToDate: true, changed: true }]);
  const { hooks } = JSON.parse(readFileSync(file, "utf8"));
  expect(Object.keys(hooks)).toEqual([...events, "Interrupt", "StopFailure"]);
  expect(hooks.Stop).toMatchObject([{ hooks: [{ command: expect.stringContaining("/hooks/holdfast ") }] }]);
});
