import type { MergeRefusal } from "./types.js";

/** Ends a merge from any depth. `mergeWorktree` returns it as an outcome. */
export class Refusal extends Error {
  constructor(
    override readonly cause: MergeRefusal,
    detail: string,
    readonly files: string[] = [],
  ) {
    super(detail);
  }
}
