/** What the daemon and its search thread tell each other. */
import type { Found, SearchQuery } from "./search-logs.js";

export interface ThreadSettings {
  storePath: string;
  indexPath: string;
  /** Differs for each start of a daemon. */
  daemonId: string;
}

export type Task =
  | { type: "search"; query: SearchQuery }
  | { type: "catch_up" }
  | { type: "forget_deleted" }
  /** The thread answers, and then stands still for as long as the shared `gate` holds a zero. */
  | { type: "pause"; gate: Int32Array };
export type ToThread = { id: number; task: Task } | "exit";
export type FromThread = { id: number; found?: Found } | { indexFailure: string };
