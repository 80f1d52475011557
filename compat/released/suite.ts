/** A release's own tests, laid out around the current build. */
import { symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { cachedDirectory } from "../../tools/release/cache.js";
import { exportCommit } from "../../tools/release/checkout.js";
import type { Release } from "../../tools/release/releases.js";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";

/** These test other parts than the CLI, the SDK and the editor front. A folder that a later release adds is run. */
export const LEFT_OUT: readonly string[] = [
  "tests/apps/",
  "tests/chaos/",
  "tests/console/",
  "tests/daemon/",
  "tests/lifeboat/",
  "tests/sdk/simulation/",
  "tests/testkit/",
];

/** The release's own are never exported, so its tests can reach no product but the current one. */
const PRODUCT = ["apps", "packages"];

export function isRun(file: string): boolean {
  return /^tests\/.*\.test\.ts$/.test(file) && !LEFT_OUT.some((folder) => file.startsWith(folder));
}

/** Gives the root of a tree that has the release's tests and docs, and links to the current product. */
export async function exportSuite({ commit }: Release): Promise<string> {
  const directory = await cachedDirectory(`${commit}/suite`, async (parent) => {
    const root = join(parent, "tree");
    await exportCommit(commit, root, [".", ...PRODUCT.map((path) => `:!${path}`)]);
    // The links are relative, so that a copy of the checkout tests its own build.
    const link = (target: string, path: string): void =>
      symlinkSync(relative(dirname(path), join(WORKSPACE_ROOT, target)), path);
    for (const path of [...PRODUCT, "tests/node_modules"]) link(path, join(root, path));
    // Some tests read recordings beside the checkout, and skip without them.
    link("../shared", join(parent, "shared"));
  });
  return join(directory, "tree");
}
