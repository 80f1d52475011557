/** Times that move on while nothing else changes. Each redraws only itself. */
import { type ReactNode, useEffect, useState } from "react";
import { ageOf, durationOf } from "./format.js";

function useTick(everyMs: number): void {
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
}

export function Age({ of }: { of: string }): ReactNode {
  useTick(30_000);
  return <time dateTime={of}>{ageOf(of)}</time>;
}

export function Elapsed({ since }: { since: string }): ReactNode {
  useTick(1000);
  return <time dateTime={since}>{durationOf(Date.now() - Date.parse(since))}</time>;
}
