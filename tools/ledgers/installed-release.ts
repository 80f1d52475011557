import { readdirSync } from "node:fs";
import { join } from "node:path";
import { releaseTarballs } from "../release/builds.js";
import { cachedDirectory } from "../release/cache.js";
import type { Release } from "../release/releases.js";
import { run } from "../release/run.js";

/** A directory in which npm has installed the release's own tarballs. */
export function installRelease(release: Release): Promise<string> {
  return cachedDirectory(`${release.commit}/installed`, async (directory) => {
    const packed = await releaseTarballs(release);
    const tarballs = readdirSync(packed).map((file) => join(packed, file));
    await run("npm", ["install", "--prefix", directory, "--no-audit", "--no-fund", "--ignore-scripts", ...tarballs]);
  });
}
