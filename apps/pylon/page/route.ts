import { useSyncExternalStore } from "react";

export type Route = { view: "home" | "new" } | { view: "session" | "handover"; session: string };

export function hrefOf(route: Route): string {
  return "session" in route ? `#${new URLSearchParams({ [route.view]: route.session })}` : `#${route.view}`;
}

function subscribe(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

export function useRoute(): Route {
  const [[view, session] = []] = new URLSearchParams(useSyncExternalStore(subscribe, () => location.hash).slice(1));
  if ((view === "session" || view === "handover") && session) return { view, session };
  return { view: view === "new" ? "new" : "home" };
}
