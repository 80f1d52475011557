import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readPackages } from "../workspace.js";

/** The directory of each published package of one build, by its name. */
export type Build = ReadonlyMap<string, string>;

export function workspaceBuild(root: string): Build {
  const published = readPackages(root).filter(({ manifest }) => !manifest.private);
  return new Map(published.map(({ path, manifest }) => [manifest.name, join(root, path)]));
}

/** The packages of ours that npm has installed in `directory`. */
export function installedBuild(directory: string): Build {
  const scope = join(directory, "node_modules/@holdfast");
  return new Map(readdirSync(scope).map((name) => [`@holdfast/${name}`, join(scope, name)]));
}

/** The file of each program that a build installs, by its name. */
export function programsOf(build: Build): Map<string, string> {
  return new Map(
    [...build.values()].flatMap((directory) => {
      const { bin = {} } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
      return Object.entries<string>(bin).map(([name, file]) => [name, join(directory, file)] as const);
    }),
  );
}
