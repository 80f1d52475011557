/** State that outlives a view and a reload, and is the same in every tab. */
import { useCallback, useRef, useSyncExternalStore } from "react";

const PREFIX = "holdfast:";

/** The parsed values, since React needs the same object until it changes. It also holds what storage had no room for. */
const values = new Map<string, unknown>();
const listeners = new Set<() => void>();

function notify(): void {
  for (const listener of listeners) listener();
}

addEventListener("storage", ({ key }) => {
  if (key === null) values.clear();
  else if (key.startsWith(PREFIX)) values.delete(key.slice(PREFIX.length));
  notify();
});

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function readStored<Value>(key: string): Value | undefined {
  if (!values.has(key)) {
    try {
      const json = localStorage.getItem(PREFIX + key);
      values.set(key, json === null ? undefined : JSON.parse(json));
    } catch {
      // Storage is turned off, or what it holds is damaged.
      values.set(key, undefined);
    }
  }
  return values.get(key) as Value | undefined;
}

/** The value must survive JSON. `undefined` removes it. */
export function writeStored(key: string, value: unknown): void {
  values.set(key, value);
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else replace(PREFIX + key, JSON.stringify(value));
  } catch {
    // Storage is turned off or full, so the value lasts as long as this page.
  }
  notify();
}

function replace(name: string, json: string): void {
  try {
    localStorage.setItem(name, json);
  } catch {
    // An older value must not come back in the place of one that is too large.
    localStorage.removeItem(name);
  }
}

type Setter<Value> = (next: Value | ((old: Value) => Value)) => void;

/** As `useState`, with a third part that forgets the value. `initial` is taken once for each key. */
export function useStored<Value>(key: string, initial: Value): [Value, Setter<Value>, () => void] {
  const first = useRef({ key, initial });
  if (first.current.key !== key) first.current = { key, initial };
  const fallback = first.current.initial;
  const stored = useSyncExternalStore(subscribe, () => readStored<Value>(key));
  const set = useCallback<Setter<Value>>(
    (next) => writeStored(key, next instanceof Function ? next(readStored<Value>(key) ?? fallback) : next),
    [key, fallback],
  );
  const clear = useCallback(() => writeStored(key, undefined), [key]);
  return [stored ?? fallback, set, clear];
}
