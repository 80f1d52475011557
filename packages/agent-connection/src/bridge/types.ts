import type { Readable, Writable } from "node:stream";
import type { DaemonOptions } from "../api/target.js";

/** The way to a daemon through `holdfast bridge`, most often on another machine. */
export interface BridgeOptions {
  /** A program whose stdio is a bridge's, such as `["ssh", "box", "holdfast", "bridge"]`. It runs once for each socket. */
  command: readonly [command: string, ...args: string[]];
  /** How often each side shows that it is there. The default is 5 s. A link is dropped after three silent periods. */
  keepAliveMs?: number;
  /** How long a lost link is tried again. The default is 5 min. */
  reconnectTimeoutMs?: number;
  /** Receives the program's stderr, and what it printed if it ends with no hello. The default is this process's stderr. */
  onStderr?(text: string): void;
  /** A try to get a lost link back has failed, and another follows. */
  onRetry?(): void;
  /** A link for which `onRetry` was called is back. */
  onRecovered?(): void;
}

/** What {@link serveBridge} takes. */
export interface ServeBridgeOptions extends DaemonOptions {
  /** Start the home's daemon if none runs. */
  start?: boolean;
  /** The client's bytes. */
  input: Readable;
  /** Takes the daemon's bytes. It is left open. */
  output: Writable;
}
