import { type Release, readReleasesAfterStock } from "./releases.js";
import { git } from "./run.js";

/** The paths in which the working tree differs from a release, of those that git's `pathspecs` match. */
export async function changedSince({ commit }: Release, ...pathspecs: string[]): Promise<string[]> {
  const paths = await git("diff", "-z", "--name-only", "--no-renames", commit, "--", ...pathspecs);
  return paths.split("\0").filter(Boolean);
}

/** The releases after stock whose product is not the working tree's. A test of any other would pair a build with itself. */
export async function readOtherReleases(): Promise<Release[]> {
  const others: Release[] = [];
  for (const release of readReleasesAfterStock()) {
    if ((await changedSince(release, "apps", "packages")).length > 0) others.push(release);
  }
  return others;
}
