import { useSyncExternalStore } from "react";

const EVENTS = ["focus", "blur", "visibilitychange"];

function subscribe(listener: () => void): () => void {
  for (const name of EVENTS) addEventListener(name, listener);
  return () => {
    for (const name of EVENTS) removeEventListener(name, listener);
  };
}

/** The watched session, while the user is at this tab. One that is open in a tab behind others is not looked at. */
export function useLookedAt(watched: string | null): string | null {
  return useSyncExternalStore(subscribe, () => (!document.hidden && document.hasFocus() ? watched : null));
}
