import { execFileSync, spawn } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isProcessRunning } from "@holdfast/testkit";
import { expect, onTestFinished, test } from "vitest";
import { makeReleaseDirectory } from "../../tools/release/directory.js";
import { textOf } from "../api/rig.js";
import { CLI } from "../cli/sandbox.js";
import { end, LIFEBOAT, type Rig, rig, until } from "./rig.js";

/** The build, with one text changed in all that its daemon sends. */
function editedRelease(r: Rig, name: string, from: RegExp, to: string, always = "") {
  const hook = join(r.scratch, `${name}.cjs`);
  writeFileSync(
    hook,
    `const { prototype } = require("node:net").Socket;
    const { write } = prototype;
    prototype.write = function (data, ...rest) {
      return write.call(this, ${from}.test(data) ? String(data).replaceAll(new RegExp(${from}, "g"), '${to}') : data, ...rest);
    };`,
  );
  return r.release(name, { nodeArgs: `--require "${hook}"`, always });
}

/** A script's line after which every random id looks like the trial's answer, as one in 64 does by chance. */
function unluckyIds(r: Rig) {
  const hook = join(r.scratch, "ids.cjs");
  writeFileSync(
    hook,
    `const crypto = require("node:crypto");
    const { randomUUID } = crypto;
    crypto.randomUUID = () => randomUUID().replace(/..-/, "42-");`,
  );
  return `export NODE_OPTIONS='--require "${hook}"'`;
}

const UNKNOWN_COMMAND = '"success":false,"errorInfo":{"code":"unknown_command"},"data":{"contract"';
const refused = (reason: RegExp) => ({ code: 1, json: { verdict: "refused", reason: expect.stringMatching(reason) } });

test("pruning keeps the last known good and a live holder's release, whose holder an older release adopts", async () => {
  const r = rig();
  const copies = () => readdirSync(join(r.home, "releases"));
  const first = await r.promote(r.release("first"));
  makeReleaseDirectory(join(r.scratch, "whole"));
  const whole = await r.promote(join(r.scratch, "whole"));
  rmSync(join(r.scratch, "whole"), { recursive: true });
  const session = await (await r.client()).open({ name: "kept" });
  await textOf(session.prompt("X=42"));
  expect(await r.boat("rollback")).toMatchObject({ code: 0, json: { current: first } });

  const bad: string[] = [];
  const deployBad = async () => {
    const { json } = await r.boat("deploy", r.release(`bad-${bad.length}`, { onRealHome: "exit 3" }));
    expect(json).toMatchObject({ verdict: "rolled_back", current: first });
    bad.push(json.to);
  };
  while (bad.length < 4) await deployBad();
  expect(copies().sort()).toEqual(["current", first, whole, ...bad.slice(1)].sort());
  expect(await textOf(session.prompt("echo $X"))).toBe("42\n");

  const { holderPid } = JSON.parse(
    String(execFileSync(process.execPath, [CLI, "--home", r.home, "--json", "status", "kept"])),
  );
  await session.close();
  await until(() => !isProcessRunning(holderPid));
  await r.boat("use", first);
  expect(copies()).not.toContain(whole);
});

test("a candidate is refused if it cannot read the store, would leave no way back, or fails its turn", async () => {
  const r = rig();
  await r.promote(r.release("good"));
  const versions = /"store":\{[^}]*\}/;
  const deploy = (name: string, from: RegExp, to: string) => r.boat("deploy", editedRelease(r, name, from, to));
  expect(await deploy("old", versions, '"store":{"format":0,"minReader":0}')).toMatchObject(refused(/needs a reader/));
  expect(await deploy("new", versions, '"store":{"format":99,"minReader":99}')).toMatchObject(refused(/no way back/));
  // The quote keeps the edit out of ids: the agent would refuse a prompt for a session id that was changed.
  const mute = editedRelease(r, "mute", /"42-/, '"43-', unluckyIds(r));
  expect(await r.boat("deploy", mute)).toMatchObject(refused(/command's output/));
  expect(await deploy("early", /"success":true,"data":\{"contract"/, UNKNOWN_COMMAND)).toMatchObject(
    refused(/^It is older than the readiness contract/),
  );
  const restless = r.release("restless", { always: 'touch "$0.cache"' });
  expect(await r.boat("deploy", restless)).toMatchObject(refused(/changed its own files/));
  expect(r.boots()).toEqual(["good"]);
});

test("a candidate is refused if it fails anything that a client asks of it", async () => {
  const r = rig();
  await r.promote(r.release("good"));
  const pidFile = join(r.scratch, "pid");
  const onVersion = (name: string, action: string) =>
    r.release(name, { always: `if [ "$1" = version ]; then ${action}; fi` });
  const candidates: [string, RegExp][] = [
    [onVersion("broken", "echo no manifest >&2; exit 1"), /version --json exited with status 1. no manifest/],
    [onVersion("plain", "exec echo 0.2.0"), /version --json reports no lifecycle contract/],
    [onVersion("old", `exec echo '{"lifecycleContract":0}'`), /version --json reports no lifecycle contract/],
    [onVersion("hung", `sleep 600 & echo $! > "${pidFile}"; wait`), /version --json did not end in 5 s/],
    [r.release("quiet", { always: '[ "$5" = run ] && exec >&2' }), /did not say on stdout that it is ready/],
    [editedRelease(r, "hello", /"lifecycleContract":1,/, ""), /hello reports no lifecycle contract/],
    [editedRelease(r, "bare", /"session_control_v1"/, '"other_v1"'), /exec .*capability_unavailable/s],
  ];
  for (const [path, reason] of candidates) expect(await r.boat("deploy", path), path).toMatchObject(refused(reason));
  expect(r.boots()).toEqual(["good"]);
  await until(() => !isProcessRunning(Number(readFileSync(pidFile, "utf8"))));
});

test("a trial does not depend on the user's config, socket or program, and lets a wrapper print lines", async () => {
  const r = rig();
  const config = join(r.scratch, "config.json");
  writeFileSync(config, "{");
  const nothing = join(r.scratch, "nothing");
  const moreEnv = { HOLDFAST_CONFIG: config, HOLDFAST_SOCKET: nothing, HOLDFAST_BIN: nothing };
  const release = r.release("wrapped", { always: "echo starting" });
  const { json } = await r.start(["deploy", release, "--watch", "0", "--ready-timeout", "60"], { moreEnv }).done;
  expect(json.verdict, json.reason).toBe("promoted");
});

test("a candidate that cannot reach a holder that the daemon before it could is rolled back", async () => {
  const r = rig();
  const good = await r.promote(r.release("good"));
  const deaf = editedRelease(r, "deaf", /"unreachable":0/, '"unreachable":1');
  expect(await r.boat("deploy", deaf, "--watch", "0", "--ready-timeout", "6")).toMatchObject({
    code: 1,
    json: { verdict: "rolled_back", current: good, reason: expect.stringContaining("cannot reach holders") },
  });
});

test("what is no release is refused, and leaves nothing in the home", async () => {
  const r = rig();
  for (const path of [r.scratch, "mistyped"]) {
    expect(await r.boat("deploy", path)).toMatchObject({ code: 1, json: { error: { code: "not_a_release" } } });
  }
  const leaky = r.release("leaky");
  expect(await r.boat("deploy", leaky, "--watch", "soon")).toMatchObject({
    code: 2,
    json: { error: { code: "usage" } },
  });
  symlinkSync(r.scratch, join(leaky, "outside"));
  expect(await r.boat("deploy", leaky)).toMatchObject(refused(/link out of the release/));
  expect(readdirSync(join(r.home, "releases"))).toEqual([]);
});

test("Ctrl-C in a trial ends the candidate and the deploy, but not someone who reads the trial's log", async () => {
  const r = rig();
  const pidFile = join(r.scratch, "pid");
  const deploy = r.start(["deploy", r.release("slow", { always: `echo $$ > "${pidFile}"; exec sleep 600` })]);
  const pid = await until(() => existsSync(pidFile) && Number(readFileSync(pidFile, "utf8")));
  const reader = spawn("tail", ["-f", join(r.state().change.step.scratchHome, "daemon.log")], { stdio: "ignore" });
  onTestFinished(() => end(reader));
  await end(deploy.child, "SIGINT");
  expect(await deploy.done).toMatchObject(refused(/interrupted/));
  expect(await r.status()).toMatchObject({ change: null, candidate: null });
  await until(() => !isProcessRunning(pid));
  expect(isProcessRunning(reader.pid)).toBe(true);
});

test("a trial that fails in its turn leaves no holder", async () => {
  const r = rig();
  const pidFile = join(r.scratch, "pid");
  const hook = join(r.scratch, "hook.cjs");
  writeFileSync(
    hook,
    `const { prototype } = require("node:child_process").ChildProcess;
    const { spawn } = prototype;
    prototype.spawn = function (options) {
      spawn.call(this, options);
      if (!options.args[1]?.endsWith("holder.cjs")) return;
      require("node:fs").writeFileSync("${pidFile}", String(this.pid));
      process.kill(this.pid, "SIGSTOP");
      process.exit(1);
    };`,
  );
  expect(await r.boat("deploy", r.release("dies", { nodeArgs: `--require "${hook}"` }))).toMatchObject(
    refused(/closed the socket/),
  );
  await until(() => !isProcessRunning(Number(readFileSync(pidFile, "utf8"))));
});

test("a package is deployed from its tarball, and evidence is read with every release broken", async () => {
  const r = rig();
  const source = r.release("packed");
  const tarball = join(r.scratch, "packed.tgz");
  const moreEnv = { HOME: r.scratch, npm_config_offline: "true", npm_config_update_notifier: "false" };
  const deployWith = (bin: object) => {
    writeFileSync(join(source, "package.json"), JSON.stringify({ name: "packed", version: "1.0.0", bin }));
    execFileSync("tar", ["-czf", tarball, "-C", r.scratch, "packed"]);
    return r.start(["deploy", tarball, "--watch", "0", "--ready-timeout", "60"], { moreEnv }).done;
  };
  const wrong = await deployWith({ other: "bin/holdfast" });
  expect(wrong).toMatchObject(refused(/packed\.tgz has no holdfast command/));
  const { code, json } = await deployWith({ holdfast: "bin/holdfast" });
  expect({ code, boots: r.boots() }, json.reason).toEqual({ code: 0, boots: ["packed"] });

  await r.killDaemon();
  rmSync(join(r.home, "releases"), { recursive: true });
  expect(await r.status()).toMatchObject({ current: json.current, daemon: null });
  writeFileSync(join(r.home, "lifeboat/state.json"), "{");
  expect(await r.evidence()).toEqual([wrong.json, json]);
  const names = [
    "copy",
    "trial_ready",
    "trial_turn",
    "trial_command",
    "store_format",
    "hash",
    "stop",
    "ready",
    "watch",
  ];
  expect(json.checks).toMatchObject(
    names.map((name) => ({ name, passed: true, at: expect.stringMatching(/^\d{4}-/) })),
  );
});

test("the home's own copy runs every command, and only install replaces it", async () => {
  const r = rig();
  const copy = join(r.home, "lifeboat/holdfast-lifeboat.mjs");
  const { version } = (await r.boat("version")).json;
  const newer = join(r.scratch, "newer.mjs");
  writeFileSync(newer, readFileSync(LIFEBOAT, "utf8").replace(`"${version}"`, '"99.0.0"'));
  const runNewer = (...args: string[]) => r.start(args, { program: [newer] }).done;
  await r.boat("resume");
  expect(await runNewer("deploy", r.release("good"), "--watch", "0")).toMatchObject({ code: 0 });
  expect((await runNewer("version")).json).toEqual({ version, program: copy });
  await runNewer("install");
  expect((await r.boat("version")).json).toEqual({ version: "99.0.0", program: copy });

  for (const damage of [() => appendFileSync(copy, "{"), () => writeFileSync(copy, "")]) {
    damage();
    expect(await r.boat("status")).toMatchObject({ code: 1, json: { error: { code: "copy_broken" } } });
  }
  await r.boat("install");
  expect(await r.boat("status")).toMatchObject({ code: 0 });
});
