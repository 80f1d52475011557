import type { Readable } from "node:stream";

export interface PulseOptions {
  everyMs: number;
  /** How many beats in a row may pass with nothing heard. */
  patience: number;
  beat(): void;
  onSilence(): void;
}

/**
 * Beats, and listens to `input` for the other side. It counts beats and not time, so that a process that was suspended
 * reads what waits for it before it gives up. Returns the function that stops it.
 */
export function startPulse(input: Readable, { everyMs, patience, beat, onSilence }: PulseOptions): () => void {
  let silentBeats = 0;
  input.on("data", () => {
    silentBeats = 0;
  });
  const timer = setInterval(() => {
    // Who does not read hears nothing.
    if (!input.isPaused() && ++silentBeats > patience) onSilence();
    else beat();
  }, everyMs);
  return () => clearInterval(timer);
}
