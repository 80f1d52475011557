import type { DaemonClient } from "@holdfast/daemon-client";

/** Waits until the client or its transport closes, for at most `delayMs`. */
export function untilClosed(client: DaemonClient, delayMs: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(done, delayMs);
    const unsubscribe = client.onClose(done);
    function done(): void {
      clearTimeout(timer);
      unsubscribe();
      resolve();
    }
  });
}
