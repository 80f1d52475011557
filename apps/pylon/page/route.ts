import { useSyncExternalStore } from "react";

const SESSION_VIEWS = ["session", "changes", "handover"] as const;

export type Route =
  /** A wide screen always has the list, so `sessions` is its home too. */
  | { view: "home" | "new" | "sessions" }
  | { view: "search"; text: string }
  /** With `turn`, a session opens at that turn's number, and its changes are that turn's alone. */
  | { view: (typeof SESSION_VIEWS)[number]; session: string; turn?: number };

export function hrefOf(route: Route): string {
  if (route.view === "search") return `#${new URLSearchParams({ search: route.text })}`;
  if (!("session" in route)) return `#${route.view}`;
  return `#${new URLSearchParams({ [route.view]: route.session, ...(route.turn && { turn: String(route.turn) }) })}`;
}

function subscribe(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

export function useRoute(): Route {
  const parameters = new URLSearchParams(useSyncExternalStore(subscribe, () => location.hash).slice(1));
  const [[name, value = ""] = []] = parameters;
  const view = SESSION_VIEWS.find((each) => each === name);
  if (view && value) return { view, session: value, turn: Number(parameters.get("turn")) || undefined };
  if (name === "search") return { view: name, text: value };
  return { view: name === "new" || name === "sessions" ? name : "home" };
}
