/** A release's own tests, laid out around the current build. */
import { existsSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { cachedDirectory } from "../../tools/release/cache.js";
import { changedSince } from "../../tools/release/changes.js";
import { exportCommit } from "../../tools/release/checkout.js";
import type { Release } from "../../tools/release/releases.js";
import { git } from "../../tools/release/run.js";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";
import { selectChanged } from "./selection.js";

/** These test other parts than the CLI, the SDK and the editor front. A folder that a later release adds is run. */
const LEFT_OUT: readonly string[] = [
  "tests/apps/",
  "tests/chaos/",
  "tests/console/",
  "tests/daemon/",
  "tests/lifeboat/",
  "tests/sdk/simulation/",
  "tests/temporal/",
  "tests/testkit/",
];

/** The release's own are never exported, so its tests can reach no product but the current one. */
const PRODUCT = ["apps", "packages"];
/** These name a release only after its commit. */
const PINNING = ["compat/releases.yaml", "docs/compatibility.md"];
const INSTALLED = ["node_modules", "tests/node_modules", "examples/node_modules"];

export function isRun(file: string): boolean {
  return /^tests\/.*\.test\.ts$/.test(file) && !LEFT_OUT.some((folder) => file.startsWith(folder));
}

/** The test files to run from a release's `root`. The rest are unchanged, so they are in the current suite. */
export async function filesToRun(release: Release, root: string): Promise<string[]> {
  const files = (await git("ls-tree", "-rz", "--name-only", release.commit, "tests")).split("\0");
  const changed = await changedSince(release, ".", ...[...PRODUCT, ...PINNING].map((path) => `:!${path}`));
  return selectChanged(root, files.filter(isRun), changed);
}

/** Gives the root of a tree that has the release's tests and docs, and links to the current product. */
export async function exportSuite({ commit }: Release): Promise<string> {
  const directory = await cachedDirectory(`${commit}/suite`, async (parent) => {
    const root = join(parent, "tree");
    await exportCommit(commit, root, [".", ...PRODUCT.map((path) => `:!${path}`)]);
    // The links are relative, so that a copy of the checkout tests its own build.
    const link = (target: string, path: string): void =>
      symlinkSync(relative(dirname(path), join(WORKSPACE_ROOT, target)), path);
    for (const path of [...PRODUCT, ...INSTALLED]) {
      if (existsSync(join(root, dirname(path)))) link(path, join(root, path));
    }
    // Some tests read recordings beside the checkout, and skip without them.
    link("../shared", join(parent, "shared"));
  });
  return join(directory, "tree");
}
