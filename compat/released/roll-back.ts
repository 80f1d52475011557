import { join } from "node:path";
import { connect, type HoldfastClient } from "@holdfast/agent-connection";
import type { TestDaemon } from "@holdfast/testkit";
import { releaseCheckout } from "../../tools/release/builds.js";
import { type Release, readReleasesAfterStock } from "../../tools/release/releases.js";

/** Puts 0.2.0 in the daemon's place. */
export async function rollBack(daemon: TestDaemon): Promise<HoldfastClient> {
  const release = readReleasesAfterStock().find(({ name }) => name === "0.2.0") as Release;
  const bin = [process.execPath, join(await releaseCheckout(release), "apps/cli/dist/holdfast.js")] as const;
  await daemon.kill();
  return connect({ home: daemon.home, bin, start: true });
}
