import { linkSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeUnshrinkable, queryStore } from "../cli/edit-store.js";
import { setUpLive, Wire } from "./wire.js";

test("a conversion frees the old file's space even while it is open, unless it has another name", async () => {
  const { daemon } = await setUpLive();
  const path = join(daemon.home, "store.sqlite");
  for (const isLinked of [false, true]) {
    await daemon.kill("SIGTERM");
    makeUnshrinkable(daemon.home);
    if (isLinked) linkSync(path, join(daemon.home, "linked"));
    const old = await open(path);
    try {
      await daemon.start();
      const wire = await Wire.connect(daemon.socketPath);
      // A commit of the daemon's own makes a conversion give up.
      const prune = () => wire.call({ type: "prune_sessions", olderThanMs: 86_400_000 });
      await expect.poll(prune, { timeout: 20_000 }).not.toHaveProperty("reusableBytes");
      expect((await old.stat()).size > 0).toBe(isLinked);
      expect(queryStore(daemon.home, "SELECT count(*) AS n FROM sessions")).toEqual([{ n: 1 }]);
    } finally {
      await old.close();
    }
  }
});
