/**
 * A copy of a home names the same processes as its original, and its leases are free. So a free lease shows only that
 * no holder serves this home, and a daemon needs more before it signals a process that its store names.
 */
import { setTimeout as delay } from "node:timers/promises";
import { identify, isRunning } from "@holdfast/holder";
import type { Incarnation } from "@holdfast/store";
import type { Home } from "../home.js";

/** A holder that is ending lets go of its lease a moment before it is gone. */
const HOLDER_EXIT = { waitMs: 500, pollMs: 10 };

/** A home's id has its device's number, which a reboot may change. Then nothing is left to signal in any home. */
export function wasStartedElsewhere({ homeId, holder }: Incarnation, home: Home): boolean {
  const hasRebooted = holder !== null && holder.bootId !== identify(process.pid).bootId;
  return homeId !== undefined && homeId !== home.id && !hasRebooted;
}

/** Whether the processes of an incarnation whose lease is free are this home's to end. */
export async function areOwnLeftovers(incarnation: Incarnation, home: Home): Promise<boolean> {
  if (incarnation.homeId !== undefined) return !wasStartedElsewhere(incarnation, home);
  // 0.2.0 recorded no home. A holder that runs without our lease has another home's, and without one no home can use its agent.
  const { holder } = incarnation;
  for (let waitedMs = 0; holder && isRunning(holder); waitedMs += HOLDER_EXIT.pollMs) {
    if (waitedMs >= HOLDER_EXIT.waitMs) return false;
    await delay(HOLDER_EXIT.pollMs);
  }
  return true;
}
