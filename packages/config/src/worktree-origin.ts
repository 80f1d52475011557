/** An agent can edit its worktree's config, so a worktree has the config and consent of the checkout that it came from. */
import { readFileSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";

/** What a real directory in one of the home's worktrees matches in its checkout. Any other is returned as it is. */
export function originDirectory(home: string, directory: string): string {
  try {
    const worktrees = realpathSync.native(join(home, "worktrees"));
    const [name, ...below] = relative(worktrees, directory).split(sep);
    if (name === "..") return directory;
    // `@holdfast/workspace` writes this record before it makes the worktree.
    const { origin } = JSON.parse(readFileSync(join(worktrees, `${name}.json`), "utf8")) as { origin: string };
    return originDirectory(home, join(origin, ...below));
  } catch {
    return directory;
  }
}
