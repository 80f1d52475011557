/** The tarballs that the matrix publishes: each release, the current tree, and the doubles of its SDK. */
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { releaseTarballs } from "../tools/release/builds.js";
import { RELEASE_CACHE } from "../tools/release/cache.js";
import { packWorkspace } from "../tools/release/pack.js";
import type { Release } from "../tools/release/releases.js";
import { run } from "../tools/release/run.js";
import { type Manifest, WORKSPACE_ROOT } from "../tools/workspace.js";

export const SDK = "@holdfast/agent-connection";
/** Between releases the tree has the last one's version. A prerelease would not satisfy the apps' peer range. */
const CURRENT_PATCH = 9000;

export interface Artifact {
  manifest: Manifest;
  tarball: string;
}

export function sdkOf(artifacts: Artifact[]): Artifact {
  const sdk = artifacts.find(({ manifest }) => manifest.name === SDK);
  if (!sdk) throw new Error(`A build has no ${SDK}. If it came from the cache, remove ${RELEASE_CACHE}.`);
  return sdk;
}

/** Each version once. The lifeboat has its own, which releases share: as on npm, the first to publish it stands. */
export function toPublish(artifacts: Artifact[]): Artifact[] {
  const bySpec = new Map<string, Artifact>();
  for (const artifact of new Set(artifacts)) {
    const { name, version } = artifact.manifest;
    const spec = `${name}@${version}`;
    if (!bySpec.has(spec)) bySpec.set(spec, artifact);
    else if (name === SDK) {
      throw new Error(`Two releases hold ${spec}. In compat/releases.yaml, name each version's commit once.`);
    }
  }
  return [...bySpec.values()];
}

/** A release's own tarballs, untouched. */
export async function packRelease(release: Release): Promise<Artifact[]> {
  const cached = await releaseTarballs(release);
  return Promise.all(
    readdirSync(cached).map(async (file) => {
      const tarball = join(cached, file);
      return { tarball, manifest: JSON.parse(await run("tar", ["-xzOf", tarball, "package/package.json"])) };
    }),
  );
}

/** The built tree's tarballs, with a version that no release has, and their pins of each other to match. */
export async function packCurrent(scratch: string): Promise<Artifact[]> {
  const tarballs = await packWorkspace(WORKSPACE_ROOT, join(scratch, "current"));
  const versions = new Map(tarballs.map(({ name, version }) => [name, withPatch(version, CURRENT_PATCH)]));
  return Promise.all(
    tarballs.map(({ path, version }) =>
      repack(path, scratch, (manifest) => {
        manifest.version = withPatch(version, CURRENT_PATCH);
        for (const pins of [manifest.dependencies ?? {}, manifest.optionalDependencies ?? {}]) {
          for (const [name, pin] of Object.entries(pins)) pins[name] = versions.get(name) ?? pin;
        }
      }),
    ),
  );
}

/** The current SDK with another entry point, under the `index`th version after its own. */
export function packDouble(sdk: Artifact, source: string, index: number, scratch: string): Promise<Artifact> {
  return repack(sdk.tarball, scratch, (manifest, directory) => {
    writeFileSync(join(directory, "double.js"), source);
    Object.assign(manifest, {
      version: withPatch(manifest.version, CURRENT_PATCH + 1 + index),
      exports: "./double.js",
    });
  });
}

function withPatch(version: string, patch: number): string {
  return [...version.split(".", 2), patch].join(".");
}

async function repack(
  original: string,
  scratch: string,
  edit: (manifest: Manifest, directory: string) => void,
): Promise<Artifact> {
  const directory = mkdtempSync(join(scratch, "repack-"));
  await run("tar", ["-xzf", original], directory);
  const path = join(directory, "package/package.json");
  const manifest: Manifest = JSON.parse(readFileSync(path, "utf8"));
  edit(manifest, join(directory, "package"));
  writeFileSync(path, JSON.stringify(manifest));
  await run("tar", ["-czf", "package.tgz", "package"], directory);
  return { manifest, tarball: join(directory, "package.tgz") };
}
