import { CliError } from "./failure.js";

/** How long an interrupted command waits for the agent to stop. */
const CANCEL_WAIT_MS = 3000;

export interface WaitLimits {
  timeoutMs: number | undefined;
  /** What to tell the user if the wait ends before the work. */
  next(): string | undefined;
}

/**
 * Waits for `work`. Ctrl-C aborts its signal and gives it a bounded time to end; a second one leaves at once.
 * The timeout only ends the wait.
 */
export function waitFor(work: (interrupt: AbortSignal) => Promise<void>, limits: WaitLimits): Promise<void> {
  const interrupt = new AbortController();
  return new Promise((resolve, reject) => {
    const leave = (code: string, message: string): void => reject(new CliError(code, message, { next: limits.next() }));
    const abandon = (): void => leave("interrupted", "Interrupted. The agent has not answered the cancel yet.");
    const { timeoutMs } = limits;
    if (timeoutMs) setTimeout(leave, timeoutMs, "timeout", `Stopped waiting after ${timeoutMs / 1000} s.`);
    process.on("SIGINT", () => {
      if (interrupt.signal.aborted) abandon();
      interrupt.abort();
      setTimeout(abandon, CANCEL_WAIT_MS);
    });
    work(interrupt.signal)
      .finally(() => interrupt.signal.aborted && reject(new CliError("interrupted", "Interrupted.")))
      .then(resolve, reject);
  });
}
