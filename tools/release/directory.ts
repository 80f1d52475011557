import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Manifest, WORKSPACE_ROOT } from "../workspace.js";

const LAUNCHER = `#!/bin/sh
exec node "\${0%/*}/../node_modules/@holdfast/cli/dist/holdfast.js" "$@"
`;

/** Copies the current build and all that it needs into a directory that the lifeboat can deploy. */
export function makeReleaseDirectory(directory: string): void {
  if (existsSync(directory) && readdirSync(directory).length > 0) {
    throw new Error(`${directory} is not empty. Remove it, or name another directory.`);
  }
  mkdirSync(join(directory, "bin"), { recursive: true });
  writeFileSync(join(directory, "bin", "holdfast"), LAUNCHER, { mode: 0o755 });
  const placed = new Map<string, string>();

  function place(source: string, dependent: string): void {
    const { name, dependencies, peerDependencies } = JSON.parse(
      readFileSync(join(source, "package.json"), "utf8"),
    ) as Manifest;
    if (placed.get(name) === source) return;
    // A second version goes inside the package that wants it.
    const target = join(placed.has(name) ? dependent : directory, "node_modules", name);
    if (!placed.has(name)) placed.set(name, source);
    for (const part of name.startsWith("@holdfast/") ? ["package.json", "dist"] : ["."]) {
      cpSync(join(source, part), join(target, part), { recursive: true, filter: isNeeded });
    }
    for (const wanted of Object.keys({ ...dependencies, ...peerDependencies })) {
      const found = findPackage(wanted, source);
      if (found) place(found, target);
      else if (dependencies?.[wanted])
        throw new Error(`${name} needs ${wanted}, which is not installed. Run: npm run build`);
    }
  }
  place(join(WORKSPACE_ROOT, "apps", "cli"), directory);
}

/** The lifeboat hashes every file at each boot, so sources and types stay out. */
function isNeeded(path: string): boolean {
  return basename(path) !== "node_modules" && !/\.(map|[cm]?ts|c|cc|cpp|h)$/.test(path);
}

function findPackage(name: string, from: string): string | undefined {
  const path = join(from, "node_modules", name);
  if (existsSync(path)) return realpathSync(path);
  return dirname(from) === from ? undefined : findPackage(name, dirname(from));
}
