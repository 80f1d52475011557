/** Node fires a longer timer at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Like `setTimeout`, but a delay too long for a timer, such as `Infinity`, never ends. */
export function startTimer(delayMs: number, onEnd: () => void): NodeJS.Timeout | undefined {
  return delayMs > MAX_TIMER_MS ? undefined : setTimeout(onEnd, delayMs);
}
