/** What a bridge adds to the daemon's wire. None of it reaches the daemon, or a client's listeners. */
import { isRecord } from "@holdfast/protocol";

/** The bridge's first line, once it has found a daemon. */
export interface BridgeHello {
  type: "bridge_hello";
  /** Where relative directories begin. */
  cwd: string;
  /** What `~` stands for. */
  userHome: string;
}

/** Its only line, if it has found none. */
export interface BridgeRefusal {
  type: "bridge_refused";
  code: string;
}

/** From a client: each side now sends an empty line this often, and leaves if the other falls silent. */
export interface KeepAliveRequest {
  type: "bridge_keep_alive";
  everyMs: number;
}

export const KEEP_ALIVE = "\n";
/** The longest delay that a timer can hold. */
const MAX_DELAY_MS = 2 ** 31 - 1;

export function isDelayMs(value: unknown): value is number {
  return typeof value === "number" && value >= 1 && value <= MAX_DELAY_MS;
}

export function parseRecord(line: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
