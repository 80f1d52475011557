/** Every function may run again after a kill at any step. Git's faults are thrown as `WorktreeError`. */
export { copyIntoWorktree } from "./copy.js";
export { createWorktree } from "./create.js";
export { mergeWorktree } from "./merge.js";
export { planWorktree } from "./plan.js";
export { removeWorktree } from "./remove.js";
export * from "./types.js";
export { unmergedWork } from "./unmerged.js";
