/** What the checks need of a pinned release. Each part is made once for each checkout, from one build. */
import { cachedDirectory } from "./cache.js";
import { buildCommit } from "./checkout.js";
import { packWorkspace } from "./pack.js";
import type { Release } from "./releases.js";
import { run } from "./run.js";

/** The release's source, built. */
export function releaseCheckout({ name, commit }: Release): Promise<string> {
  return cachedDirectory(`${commit}/checkout`, (directory) => {
    console.error(`Building ${name} from ${commit}...`);
    return buildCommit(commit, directory);
  });
}

/** A directory with the release's tarballs. */
export function releaseTarballs(release: Release): Promise<string> {
  return cachedDirectory(`${release.commit}/tarballs`, async (directory) =>
    packWorkspace(await releaseCheckout(release), directory),
  );
}

/** A directory that the lifeboat can deploy, as the release's own tools make it. Stock has none. */
export function releaseDirectory(release: Release): Promise<string> {
  return cachedDirectory(`${release.commit}/deployable`, async (directory) =>
    run("npm", ["run", "--silent", "release:dir", "--", directory], await releaseCheckout(release)),
  );
}
