export { applyUndo } from "./apply.js";
export { planUndo } from "./plan.js";
export type { Hindrances, RawPath, UndoAction, UndoPlan, Unfinished } from "./types.js";
