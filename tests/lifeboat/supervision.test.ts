import { spawn } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureDaemon } from "@holdfast/agent-connection";
import { identify } from "@holdfast/holder";
import { isProcessRunning } from "@holdfast/testkit";
import { expect, onTestFinished, test } from "vitest";
import { end, type Rig, rig, until } from "./rig.js";

/** What a client does when it finds no daemon. With a `bin` that does not exist, it fails if it tries to start one. */
function revive({ home }: Rig, bin?: string) {
  return ensureDaemon({ home, bin, env: { PATH: process.env.PATH } });
}

test("of several runs one supervises, with no release too, and the daemon outlives it", async () => {
  const r = rig();
  const runs = [1, 2, 3].map(() => r.start(["run"]));
  await until(() => runs.filter(({ child }) => child.exitCode === null).length === 1);
  const [winner, ...losers] = runs.sort((a, b) => (a.child.exitCode ?? 0) - (b.child.exitCode ?? 0));
  for (const { done } of losers)
    expect(await done).toMatchObject({ code: 1, json: { error: { code: "already_running" } } });
  expect(await r.status()).toMatchObject({ current: null, daemon: null, supervisorPid: winner.child.pid });

  await r.promote(r.release("good"));
  const pid = r.daemonPid();
  await end(winner.child);
  const next = await r.supervise();
  expect(await r.status()).toMatchObject({ supervisorPid: next.pid, daemon: { pid, ready: true } });
  await end(next, "SIGTERM");
  expect(await r.status()).toMatchObject({ supervisorPid: null, daemon: { pid, ready: true } });
});

test("a deployed daemon has the supervisor's environment, and not that of whoever deployed it", async () => {
  const r = rig();
  const run = r.start(["run"], { moreEnv: { STARTER: "supervisor" } });
  await until(run.hasSpoken);
  await r.promote(r.release("good", { onRealHome: 'echo "$STARTER" >> "$2/boots"' }));
  expect(r.boots()).toEqual(["good", "supervisor"]);
});

test("clients wait for a live lifeboat, and start its current release when it is dead", async () => {
  const r = rig();
  const gated = { onRealHome: 'while [ -e "$2/gate" ]; do sleep 0.05; done' };
  await r.promote(r.release("good", gated));
  const run = await r.supervise();
  writeFileSync(join(r.home, "gate"), "");
  await r.killDaemon();
  const revived = revive(r, join(r.scratch, "no-such-program"));
  await until(() => r.boots().length === 2);
  rmSync(join(r.home, "gate"));
  await revived;

  // Killed while it watches a candidate, which is not current yet.
  await end(run);
  const deploy = r.start(["deploy", r.release("candidate"), "--watch", "600", "--ready-timeout", "60"]);
  await r.reaches("watch");
  await end(deploy.child);
  await r.killDaemon();
  await revive(r);
  expect(r.boots()).toEqual(["good", "good", "candidate", "good"]);
});

test("a crash loop after promotion goes back to the release before", async () => {
  const r = rig();
  const old = await r.promote(r.release("old"));
  await r.promote(r.release("new", { onRealHome: '[ ! -e "$2/sick" ] || exit 1' }));
  await r.supervise();
  writeFileSync(join(r.home, "sick"), "");
  await r.daemon.kill();
  await until(() => r.boots().at(-1) === "old" && r.boots().length > 2);
  await r.settles();
  expect(r.boots()).toEqual(["old", ...Array(5).fill("new"), "old"]);
  expect(await r.status()).toMatchObject({ current: old, lastKnownGood: old, daemon: { ready: true } });
  expect((await r.evidence()).at(-1)).toMatchObject({ kind: "recovery", reason: expect.stringContaining("crashing") });
});

test("a release that has changed is not booted, by hand, a client or the supervisor, until it is deployed again", async () => {
  const r = rig();
  const old = await r.promote(r.release("old"));
  const changed = await r.promote(r.release("new"));
  appendFileSync(join(r.home, "releases", changed, "bin/holdfast"), "\n");
  await r.killDaemon();
  expect(await r.boat("use", changed)).toMatchObject({ code: 1, json: { error: { code: "release_changed" } } });
  await expect(revive(r)).rejects.toMatchObject({ code: "daemon_start_failed" });
  expect(readFileSync(join(r.home, "daemon.log"), "utf8")).toContain(`${changed} has changed`);
  await r.supervise();
  await r.settles();
  expect(await r.status()).toMatchObject({ current: old, daemon: { ready: true } });
  expect(r.boots()).toEqual(["old", "new", "old"]);
  expect(await r.promote(r.release("new"))).toBe(changed);
});

test("hold, rollback, use and resume work with the daemon hung and no supervisor", async () => {
  const r = rig();
  const old = await r.promote(r.release("old"));
  const latest = await r.promote(r.release("new"));
  const hung = r.daemonPid();
  process.kill(hung, "SIGSTOP");
  expect(await r.boat("hold")).toMatchObject({ code: 0, json: { held: true } });
  expect(await r.boat("deploy", r.release("other"))).toMatchObject({ code: 1, json: { error: { code: "held" } } });
  expect(await r.boat("rollback")).toMatchObject({ code: 0, json: { verdict: "switched", current: old } });
  expect(isProcessRunning(hung)).toBe(false);
  expect(await r.boat("rollback")).toMatchObject({ code: 1, json: { error: { code: "no_way_back" } } });
  expect(await r.boat("use", "nonsense")).toMatchObject({ code: 1, json: { error: { code: "unknown_release" } } });
  expect(await r.boat("use", latest)).toMatchObject({ code: 0, json: { current: latest } });

  await r.killDaemon();
  await r.supervise();
  expect(await r.status()).toMatchObject({ held: true, current: latest, lastKnownGood: old, daemon: null });
  expect(r.boots()).toEqual(["old", "new", "old", "new"]);
  await r.boat("resume");
  await r.settles();
  expect(await r.status()).toMatchObject({ held: false, current: latest, daemon: { ready: true } });
});

test("a rollback ends a deploy that is under watch, and goes back no further than what served before it", async () => {
  const r = rig();
  await r.promote(r.release("oldest"));
  const good = await r.promote(r.release("good"));
  const deploy = r.start(["deploy", r.release("candidate"), "--watch", "600", "--ready-timeout", "60"]);
  await r.reaches("watch");
  expect(await r.status()).toMatchObject({ current: good, lastKnownGood: good, candidate: expect.any(String) });
  expect(await r.boat("rollback")).toMatchObject({ code: 0, json: { current: good } });
  expect(await deploy.done).toMatchObject({ code: 1, json: { verdict: "superseded" } });
  expect(r.boots()).toEqual(["oldest", "good", "candidate", "good"]);
});

test("a process that only has a daemon's or a supervisor's pid is neither signalled nor believed", async () => {
  const r = rig();
  const id = await r.promote(r.release("good"));
  const stranger = spawn("sleep", ["600"], { detached: true });
  onTestFinished(() => end(stranger));
  const { dev, ino } = statSync(r.home);
  const real = { ...identify(stranger.pid), home: `${dev}:${ino}` };
  for (const [number, wrong] of [{ startTime: "1" }, { bootId: "an earlier boot" }, { home: "0:0" }].entries()) {
    const identity = { ...real, ...wrong };
    await r.killDaemon();
    const state = r.state();
    writeFileSync(
      join(r.home, "lifeboat/state.json"),
      JSON.stringify({ ...state, started: { ...state.started, process: identity } }),
    );
    writeFileSync(join(r.home, "run/daemon.json"), JSON.stringify(identity));
    mkdirSync(join(r.home, "lifeboat/locks/run"), { recursive: true });
    symlinkSync(JSON.stringify(identity), join(r.home, "lifeboat/locks/run", String(number + 1)));
    expect(await r.boat("use", id)).toMatchObject({ code: 0 });
    expect(await r.status()).toMatchObject({ supervisorPid: null });
    expect(isProcessRunning(real.pid)).toBe(true);
  }

  // The same record, when it matches in full, is believed.
  writeFileSync(join(r.home, "run/daemon.json"), JSON.stringify(real));
  await r.boat("use", id);
  expect(isProcessRunning(real.pid)).toBe(false);
});
