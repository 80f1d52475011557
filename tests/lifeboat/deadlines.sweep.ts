import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isProcessRunning } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { textOf } from "../api/rig.js";
import { rig, until } from "./rig.js";

test("the supervisor replaces a daemon that hangs after its promotion, though a client started it", async () => {
  const r = rig();
  await r.promote(r.release("good"));
  await r.killDaemon();
  const session = await (await r.client()).open({});
  await textOf(session.prompt("X=42"));
  const hung = r.daemonPid();
  process.kill(hung, "SIGSTOP");
  await r.supervise();
  await until(() => !isProcessRunning(hung));
  await r.settles();
  expect(await textOf(session.prompt("echo $X"))).toBe("42\n");
});

test("a candidate that never gets ready on the real home is rolled back, to a release slower than its limit", async () => {
  const r = rig();
  const good = await r.promote(r.release("good", { onRealHome: '[ ! -e "$2/slow" ] || sleep 6' }));
  writeFileSync(join(r.home, "slow"), "");
  expect(
    await r.boat("deploy", r.release("stuck", { onRealHome: "exec sleep 600" }), "--ready-timeout", "5"),
  ).toMatchObject({
    code: 1,
    json: { verdict: "rolled_back", current: good, reason: expect.stringContaining("not ready in 5 s") },
  });
  expect(await r.status()).toMatchObject({ daemon: { ready: true } });
});

test("a deploy goes on alone when the supervisor has hung", async () => {
  const r = rig();
  (await r.supervise()).kill("SIGSTOP");
  await r.promote(r.release("good"));
  expect(r.boots()).toEqual(["good"]);
});
