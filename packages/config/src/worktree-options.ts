import type { WorktreeOptions } from "@holdfast/protocol";
import type { WorktreeSetup } from "./types.js";

/** What a client that asks for a worktree gets: its own options, and the project's for the rest. */
export function worktreeOptions(
  project: WorktreeSetup | undefined,
  given: boolean | WorktreeOptions | undefined,
): WorktreeOptions | undefined {
  if (!given) return undefined;
  const own = given === true ? {} : given;
  return { ...own, copy: own.copy ?? project?.copy, setup: own.setup ?? project?.setup };
}
