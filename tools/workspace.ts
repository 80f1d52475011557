import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

type Dependencies = Record<string, string>;

export interface Manifest {
  name: string;
  version: string;
  private?: boolean;
  exports?: { "."?: { types?: string } };
  dependencies?: Dependencies;
  optionalDependencies?: Dependencies;
  peerDependencies?: Dependencies;
  devDependencies?: Dependencies;
}

export interface WorkspacePackage {
  /** From the workspace's root, such as `packages/store`. */
  path: string;
  manifest: Manifest;
}

export const WORKSPACE_ROOT: string = join(import.meta.dirname, "..");

/** The packages that ship. */
export function readPackages(root: string): WorkspacePackage[] {
  return ["packages", "apps"]
    .filter((parent) => existsSync(join(root, parent)))
    .flatMap((parent) => readdirSync(join(root, parent)).map((folder) => `${parent}/${folder}`))
    .filter((path) => existsSync(join(root, path, "package.json")))
    .map((path) => ({ path, manifest: JSON.parse(readFileSync(join(root, path, "package.json"), "utf8")) }));
}
