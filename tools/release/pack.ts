import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { readPackages } from "../workspace.js";
import { run } from "./run.js";

export interface Tarball {
  name: string;
  version: string;
  path: string;
  sha256: string;
}

export function sha256Of(path: string): string {
  return createHash("sha256").update(readFileSync(path)).digest("hex");
}

/** Packs the published packages of a checkout that is already built. pnpm fixes each entry's time, owner and order. */
export async function packWorkspace(root: string, outDir: string): Promise<Tarball[]> {
  const manifests = readPackages(root)
    .map(({ manifest }) => manifest)
    .filter((manifest) => !manifest.private)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const filters = manifests.flatMap(({ name }) => ["--filter", name]);
  await run("sh", ["tools/pnpm.sh", "--recursive", ...filters, "pack", "--pack-destination", resolve(outDir)], root);
  return manifests.map(({ name, version }): Tarball => {
    const path = resolve(outDir, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`);
    return { name, version, path, sha256: sha256Of(path) };
  });
}
