import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { startTestDaemon } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { checkout } from "../../tests/worktrees/checkout.js";
import { releaseCheckout } from "../../tools/release/builds.js";
import { type Release, readReleasesAfterStock } from "../../tools/release/releases.js";

test("0.2.0 runs a prompt in a worktree only if that is ready", { timeout: 1_200_000 }, async () => {
  const release = readReleasesAfterStock().find(({ name }) => name === "0.2.0") as Release;
  const bin = [process.execPath, join(await releaseCheckout(release), "apps/cli/dist/holdfast.js")] as const;
  const { root } = checkout();
  await using daemon = await startTestDaemon();
  await using current = await connect({ home: daemon.home });
  const open = (name: string, setup: string) => current.open({ name, cwd: root, approve: "all", worktree: { setup } });
  await open("ready", "true");
  await expect(open("unready", "false")).rejects.toMatchObject({ code: "worktree_setup_failed" });
  const directories = [...(await current.listSessions()).map(({ cwd }) => cwd), root];
  const ran = () => directories.map((directory) => existsSync(join(directory, "ran")));
  await current.dispose();

  await daemon.kill();
  await using older = await connect({ home: daemon.home, bin, start: true });
  await (await older.attach("ready")).prompt("touch ran").result;
  await expect((await older.attach("unready")).prompt("touch ran").result).rejects.toThrow();
  expect(ran()).toEqual([true, false, false]);
  await older.dispose();

  await daemon.kill();
  await daemon.start();
  await using again = await connect({ home: daemon.home });
  await (await again.open({ name: "unready", worktree: { setup: "true" } })).prompt("touch ran").result;
  expect(ran()).toEqual([true, true, false]);
});

test("0.2.0's rm and prune delete no unmerged work, and the next upgrade erases the snapshots", {
  timeout: 1_200_000,
}, async () => {
  const release = readReleasesAfterStock().find(({ name }) => name === "0.2.0") as Release;
  const cli = join(await releaseCheckout(release), "apps/cli/dist/holdfast.js");
  const { root } = checkout();
  await using daemon = await startTestDaemon();
  await using current = await connect({ home: daemon.home });
  const commit = "git -c user.name=t -c user.email=t@example.com commit -qm work";
  for (const name of ["removed", "pruned"]) {
    const session = await current.open({ name, cwd: root, approve: "all", worktree: true });
    await session.prompt(`echo ${name} > committed; git add committed; ${commit}; echo ${name} > left`).result;
  }
  const sessions = await current.listSessions();
  for (const name of ["removed", "pruned"]) await current.closeSession(name);
  await current.dispose();
  const work = () =>
    sessions.map(({ cwd, worktree }) =>
      String(execFileSync("sh", ["-ec", 'cat left; git show "$0:committed"', `${worktree?.branch}`], { cwd })),
    );
  const unmerged = sessions.map(({ name }) => `${name}\n${name}\n`);
  const snapshots = () => readdirSync(join(daemon.home, "snapshots"));

  await daemon.kill();
  await using older = await connect({ home: daemon.home, bin: [process.execPath, cli], start: true });
  const env = { PATH: process.env.PATH, HOME: root, HOLDFAST_HOME: daemon.home };
  execFileSync(process.execPath, [cli, "rm", "removed"], { env });
  execFileSync(process.execPath, [cli, "prune", "--older-than", "0s"], { env });
  await older.dispose();
  expect(work()).toEqual(unmerged);
  expect(snapshots()).toHaveLength(1);

  await daemon.kill();
  await daemon.start();
  await using again = await connect({ home: daemon.home });
  await expect.poll(snapshots, { timeout: 30_000 }).toEqual([]);
  await again.prune({ olderThanMs: 0 });
  expect(work()).toEqual(unmerged);
});
