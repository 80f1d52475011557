import type { RawPath } from "../snapshots/paths.js";
import type { StoredEntry } from "../snapshots/types.js";

/** What a path holds, and what it is to hold. `null` is no file. The snapshot store has the bytes of both. */
export interface Replacement {
  path: RawPath;
  from: StoredEntry | null;
  to: StoredEntry | null;
  /** `from` is not what the turn or the last undo left there. */
  isForced?: boolean;
}

export type UndoAction = "undo" | "redo";

/** All that an undo or a redo will do, as plain JSON. Its caller stores this before any file changes. */
export interface UndoPlan {
  action: UndoAction;
  /** Any snapshot of the repository, through which the store finds its bytes. */
  snapshot: string;
  /** The name under which a file is written, before it takes its place in one step. */
  temporaryName: string;
  replacements: Replacement[];
  /** The modes of the directories above those paths that are to exist. The others go once they are empty. */
  directories: [RawPath, number][];
  /** The other modes that the turn left some of them with. Only those that still have them are changed. */
  replacedModes: [RawPath, number][];
}

/** The paths that stand in a plan's way, by cause. */
export interface Hindrances {
  /** They differ from what was left there. They are saved, and the plan replaces them. */
  changed: RawPath[];
  /** The store lacks their bytes, or their directory cannot be written. The plan leaves them out. */
  unrestorable: RawPath[];
  /** Something that is not saved, or not the turn's, would have to go. The plan leaves them out. */
  blocked: RawPath[];
}

/** The files that a plan left as they were. */
export interface Unfinished {
  changed: RawPath[];
  failed: RawPath[];
  /** The first failure's message. */
  error?: string;
}
