import { report } from "../report.js";
import type { Services } from "../sessions/session.js";

const SLICE_CLAIMS = 200;

/**
 * Deletes the snapshots of sessions that are gone. Their claims are the stored intent, so what fails or is cut short
 * is tried again at the next removal or start.
 */
export async function forgetSnapshots({ store, committer, snapshots }: Services): Promise<void> {
  try {
    const owners = store.turns.abandonedClaims();
    if (owners.length === 0) return;
    await snapshots.forget(owners);
    for (let start = 0; start < owners.length; start += SLICE_CLAIMS) {
      await committer.submit(() => {
        for (const owner of owners.slice(start, start + SLICE_CLAIMS)) store.turns.release(owner);
      });
    }
  } catch (error) {
    report("Could not delete the snapshots of removed sessions", error);
  }
}
