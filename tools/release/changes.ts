import type { Release } from "./releases.js";
import { git } from "./run.js";

/** The paths in which the working tree differs from a release, of those that git's `pathspecs` match. */
export async function changedSince({ commit }: Release, ...pathspecs: string[]): Promise<string[]> {
  const paths = await git("diff", "-z", "--name-only", "--no-renames", commit, "--", ...pathspecs);
  return paths.split("\0").filter(Boolean);
}
