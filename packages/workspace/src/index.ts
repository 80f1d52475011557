export { GitError, type GitErrorCode, hasGit } from "./git.js";
export { SnapshotStore } from "./snapshots/store.js";
export * from "./snapshots/types.js";
export * from "./undo/index.js";
export { findWorkTree, treeRootOf, type WorkTree } from "./work-tree.js";
export * from "./worktrees/index.js";
