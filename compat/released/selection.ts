/** Chooses the released tests that `npm test` does not already run, as they are, against the same build. */
import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

const STRING = /(?<=")[./]*\w[\w@./-]*(?=")/g;
const CODE = /\.[cm]?[jt]sx?$/;

/**
 * Those of `tests` that depend on a path in `changed`. A test depends on each file and folder that a string in its source
 * names, from its own folder or from `root`, and on whatever the code among those files names in turn.
 */
export function selectChanged(root: string, tests: string[], changed: string[]): string[] {
  const touched = new Set(changed.flatMap(withFolders));
  const named = new Map<string, string[]>();

  function namedBy(path: string): string[] {
    if (!CODE.test(path) || !isFile(join(root, path))) return [];
    const strings = readFileSync(join(root, path), "utf8").match(STRING) ?? [];
    return strings
      .flatMap((text) => [join(dirname(path), text), join(".", text)])
      .flatMap((each) => [each.replace(/\/$/, ""), each.replace(/\.js$/, ".ts")]);
  }

  return tests.filter((test) => {
    // A set's loop also visits what is added during it.
    const needed = new Set([test]);
    for (const path of needed) {
      if (touched.has(path)) return true;
      if (!named.has(path)) named.set(path, namedBy(path));
      for (const next of named.get(path) ?? []) needed.add(next);
    }
    return false;
  });
}

function withFolders(path: string): string[] {
  return path === "." ? [] : [path, ...withFolders(dirname(path))];
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
