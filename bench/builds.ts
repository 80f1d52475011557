/** The builds of Holdfast that the benchmark compares. */
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { releaseCheckout } from "../tools/release/builds.js";
import { readReleasesAfterStock } from "../tools/release/releases.js";
import { WORKSPACE_ROOT } from "../tools/workspace.js";
import type { Contender } from "./row.js";

export interface Build {
  name: string;
  /** Its built workspace. A release is built on first need. */
  root(): Promise<string>;
}

/** One build's own parts, so that its client never meets another build's daemon. */
export interface LoadedBuild {
  cli: string;
  sdk: typeof import("@holdfast/agent-connection");
  testkit: typeof import("@holdfast/testkit");
}

export const CURRENT_BUILD: Build = { name: "Holdfast", root: async () => WORKSPACE_ROOT };

/** The current build's contender, and then the last release's, which the report compares it with. */
export function withLastRelease(contenderOf: (build: Build) => Contender): Contender[] {
  const release = readReleasesAfterStock().at(-1);
  if (!release) throw new Error("compat/releases.yaml has no release to compare with.");
  const released = contenderOf({ name: release.name, root: () => releaseCheckout(release) });
  return [{ ...contenderOf(CURRENT_BUILD), comparedWith: released.name }, released];
}

export function cliIn(root: string): string {
  return join(root, "apps/cli/dist/holdfast.js");
}

/** A directory in which the SDK's and the testkit's names resolve to this build's. */
export async function importDirectory(build: Build): Promise<string> {
  return join(await build.root(), "bench");
}

export async function loadBuild(build: Build): Promise<LoadedBuild> {
  const { resolve } = createRequire(join(await importDirectory(build), "package.json"));
  const load = (name: string) => import(pathToFileURL(resolve(name)).href);
  return {
    cli: cliIn(await build.root()),
    sdk: await load("@holdfast/agent-connection"),
    testkit: await load("@holdfast/testkit"),
  };
}
