/** Publishes every artifact and installs it outside the workspace. */
import { readReleases } from "../tools/release/releases.js";
import { type Artifact, packCurrent, packDouble, packRelease, SDK, sdkOf, toPublish } from "./artifacts.js";
import { CONSUMERS, type Install } from "./cell.js";
import { DOUBLES } from "./doubles.js";
import { LIARS } from "./liars.js";
import { startRegistry } from "./registry.js";

/** Directories that npm filled. */
export interface World {
  /** For each SDK, the current consumers with that SDK as their peer. */
  sdks: Map<string, Install>;
  /** For each release and the current tree, `holdfast` alone. */
  commands: Map<string, string>;
  /** The current SDK alone. */
  bareSdk: string;
}

export async function buildWorld(scratch: string, doubles: Record<string, string>): Promise<World> {
  const builds = new Map<string, Artifact[]>();
  for (const release of readReleases()) {
    checkReleaseName(release.name);
    builds.set(release.name, await packRelease(release));
  }
  const current = await packCurrent(scratch);
  builds.set("current", current);
  const sdks = new Map([...builds].map(([name, artifacts]) => [name, sdkOf(artifacts)]));
  for (const [index, [name, source]] of Object.entries(doubles).entries()) {
    sdks.set(name, await packDouble(sdkOf(current), source, index, scratch));
  }

  const registry = await startRegistry(scratch);
  try {
    const published = toPublish([...[...builds.values()].flat(), ...sdks.values()]);
    for (const artifact of published) await registry.publish(artifact);

    const consumers = Object.keys(CONSUMERS).map((name) => specOf(current, `@holdfast/${name}`));
    return {
      sdks: await mapValues(sdks, async (sdk, name) => ({
        directory: await registry.install(`sdk-${name}`, [...consumers, specOf([sdk], SDK)]),
        choosesAgent: name !== "prime",
      })),
      commands: await mapValues(builds, (build, name) =>
        registry.install(`cli-${name}`, [specOf(build, "@holdfast/cli")]),
      ),
      bareSdk: await registry.install("bare", [specOf(current, SDK)]),
    };
  } finally {
    registry.close();
  }
}

export function checkReleaseName(name: string): void {
  if (["current", "prime", ...Object.keys(DOUBLES), ...Object.keys(LIARS)].includes(name)) {
    throw new Error(`compat/releases.yaml: the matrix uses the name ${name} itself. Choose another.`);
  }
}

function specOf(artifacts: Artifact[], name: string): string {
  const artifact = artifacts.find(({ manifest }) => manifest.name === name);
  if (!artifact) throw new Error(`The matrix needs ${name}, which was not packed. Is it private?`);
  return `${name}@${artifact.manifest.version}`;
}

async function mapValues<From, To>(
  map: Map<string, From>,
  make: (value: From, name: string) => Promise<To>,
): Promise<Map<string, To>> {
  return new Map(await Promise.all([...map].map(async ([name, value]) => [name, await make(value, name)] as const)));
}
