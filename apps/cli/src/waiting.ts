import { CliError } from "./failure.js";

/** How long an interrupted command waits for the agent to stop. */
const CANCEL_WAIT_MS = 3000;

export interface WaitLimits {
  timeoutMs: number | undefined;
  /** How much of it an earlier wait has used. */
  spentMs?: number;
  /** Signals that act as Ctrl-C does, and then end the process once it has cleaned up. */
  endSignals?: readonly NodeJS.Signals[];
  /** What to tell the user if the wait ends before the work. */
  next(): string | undefined;
}

/** Waits for `work`. Ctrl-C aborts its signal and gives it a bounded time to end. The timeout only ends the wait. */
export async function waitFor(work: (interrupt: AbortSignal) => Promise<void>, limits: WaitLimits): Promise<void> {
  const { timeoutMs, spentMs = 0, endSignals = [] } = limits;
  const interrupt = new AbortController();
  // One Ctrl-C can come twice, as npm passes it on, so a repeat must not end the process before the cancel is sent.
  const onInterrupt = (): void => interrupt.abort();
  process.on("SIGINT", onInterrupt);
  const releases = endSignals.map((signal) => deferSignal(signal, onInterrupt));
  let timer: NodeJS.Timeout | undefined;
  const givenUp = new Promise<never>((_, reject) => {
    const giveUp = (code: string, message: string): void =>
      reject(new CliError(code, message, { next: limits.next() }));
    if (timeoutMs)
      timer = setTimeout(
        giveUp,
        Math.max(0, timeoutMs - spentMs),
        "timeout",
        `Stopped waiting after ${timeoutMs / 1000} s.`,
      );
    interrupt.signal.onabort = () =>
      setTimeout(giveUp, CANCEL_WAIT_MS, "interrupted", "Interrupted. The agent has not answered the cancel yet.");
  });
  const done = work(interrupt.signal).finally(() => {
    if (interrupt.signal.aborted) throw new CliError("interrupted", "Interrupted.");
  });
  try {
    await Promise.race([done, givenUp]);
  } finally {
    clearTimeout(timer);
    process.off("SIGINT", onInterrupt);
    for (const release of releases) release();
  }
}

/** Puts off a signal's effect until the process exits. The returned function undoes that, unless the signal has come. */
function deferSignal(signal: NodeJS.Signals, onSignal: () => void): () => void {
  let hasCome = false;
  const listener = (): void => {
    if (!hasCome) process.once("exit", () => process.removeAllListeners(signal).kill(process.pid, signal));
    hasCome = true;
    onSignal();
  };
  process.on(signal, listener);
  // A closing terminal and its shell both send SIGHUP, and the second must not cut the clean-up short.
  return () => void (hasCome || process.off(signal, listener));
}

/** Rejects at a signal that no wait deals with, so that the command still reports and cleans up. */
export function unhandledSignal(): Promise<never> {
  return new Promise((_, reject) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      const onSignal = (): void => {
        if (process.listenerCount(signal) === 1) reject(new CliError("interrupted", `Interrupted by ${signal}.`));
      };
      if (signal === "SIGINT") process.on(signal, onSignal);
      else deferSignal(signal, onSignal);
    }
  });
}

/** Waits for work that has nothing to cancel, so Ctrl-C ends the wait at once. */
export function waitOnly(work: () => Promise<unknown>, limits: WaitLimits): Promise<void> {
  return waitFor(async (signal) => {
    await Promise.race([work(), new Promise((end) => signal.addEventListener("abort", end))]);
  }, limits);
}
