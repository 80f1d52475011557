export type { RawPath } from "../snapshots/paths.js";
export { applyUndo } from "./apply.js";
export { planUndo } from "./plan.js";
export type { Hindrances, UndoAction, UndoPlan, Unfinished } from "./types.js";
