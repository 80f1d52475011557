import type { Readable } from "node:stream";

export interface HeartbeatOptions {
  everyMs: number;
  /** How many beats in a row may pass with nothing received. */
  maxSilentBeats: number;
  beat(): void;
  onSilence(): void;
}

/**
 * Beats, and listens to `input` for the other side. It counts beats and not time, so that a process that was suspended
 * reads what waits for it before it gives up. Returns the function that stops it.
 */
export function startHeartbeat(
  input: Readable,
  { everyMs, maxSilentBeats, beat, onSilence }: HeartbeatOptions,
): () => void {
  let silentBeats = 0;
  input.on("data", () => {
    silentBeats = 0;
  });
  const timer = setInterval(() => {
    // Do not count silence while our input is paused.
    if (!input.isPaused() && ++silentBeats > maxSilentBeats) onSilence();
    else beat();
  }, everyMs);
  return () => clearInterval(timer);
}
