/** A store that was put back from a copy knows less than the holders that ran on. Going on would hang, or run a prompt again. */
import { connectHolder } from "@holdfast/holder";
import { type SessionOutline, StoreError } from "@holdfast/store";
import type { Home } from "../home.js";

const GREETING_WAIT_MS = 500;

export function olderStoreError(home: Home): StoreError {
  const holders = `the holder.cjs processes whose command lines name ${home.path}`;
  return new StoreError(`it is older than the sessions that still run. Put the newer store back, or end ${holders}`);
}

export function isStaleEpoch(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "stale_epoch";
}

/** Throws if a holder runs an agent that the store has never heard of. */
export async function refuseUnknownHolders(
  home: Home,
  sessions: readonly SessionOutline[],
  epoch: number,
): Promise<void> {
  const known = new Set(sessions.map(({ incarnation }) => incarnation?.id));
  const runsAgent = (incarnation: string): Promise<boolean> => {
    const socketPath = home.holderSocketPath(incarnation);
    const ignore = (): void => {};
    const options = { socketPath, incarnation, epoch, acknowledged: 0, timeoutMs: GREETING_WAIT_MS };
    return connectHolder({ ...options, onRecord: ignore, onClose: ignore }).then((link) => {
      link.close();
      return link.started;
    }, isStaleEpoch);
  };
  const unknown = home.holderSockets().filter((incarnation) => !known.has(incarnation));
  if ((await Promise.all(unknown.map(runsAgent))).includes(true)) throw olderStoreError(home);
}
