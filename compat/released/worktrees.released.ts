import { existsSync } from "node:fs";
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
