// AGED_HOME names a home with no daemon, such as the benchmark's. Its store is copied, and takes the place of the small one.
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { growLog, makeUnshrinkable } from "../cli/edit-store.js";
import { CLI } from "../cli/sandbox.js";
import { rig } from "./rig.js";

const { AGED_HOME } = process.env;
const WATCH_SECONDS = process.env.AGED_WATCH ?? (AGED_HOME ? "180" : "4");

test("prune, health, search and backup during a deploy's watch end in promoted", { timeout: 1_200_000 }, async () => {
  const r = rig();
  if (AGED_HOME) {
    mkdirSync(r.home, { mode: 0o700 });
    copyFileSync(join(AGED_HOME, "store.sqlite"), join(r.home, "store.sqlite"));
  } else {
    await r.daemon.start();
    const client = await r.client();
    await client.open({ name: "old", agent: r.agent });
    await client.closeSession("old");
    await client.dispose();
    await r.daemon.kill("SIGTERM");
    makeUnshrinkable(r.home);
    growLog(r.home, "old", 2000, "old");
  }
  const deploy = r.boat("deploy", r.release("next"), "--watch", WATCH_SECONDS, "--ready-timeout", "60");
  await r.reaches("watch");
  const pid = r.daemonPid();

  const holdfast = (...args: string[]) => r.start(args, { program: [CLI], moreEnv: { HOME: r.scratch } }).done;
  const [health, search, backup, prune] = await Promise.all([
    holdfast("health"),
    holdfast("search", "no-such-word"),
    holdfast("backup", join(r.scratch, "backup")),
    holdfast("prune", "--older-than", "0s"),
  ]);
  // A small home's short watch may end first on a loaded machine.
  if (AGED_HOME) expect(r.state().change?.step.name, "Set AGED_WATCH to more seconds.").toBe("watch");
  expect(JSON.stringify(health.lines)).not.toMatch(/store_|"error"/);
  expect(JSON.stringify(search.lines)).not.toContain('"error"');
  expect([backup.code, prune.code]).toEqual([0, 0]);
  expect(prune.json.sessions).not.toEqual([]);
  const { json } = await deploy;
  expect(json.verdict, json.reason).toBe("promoted");
  expect(r.daemonPid()).toBe(pid);
});
