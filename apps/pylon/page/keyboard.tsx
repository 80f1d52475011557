/** What makes the whole page work without a pointer. */
import { type ReactNode, useEffect, useRef } from "react";
import { hrefOf, type Route } from "./route.js";
import { useStored } from "./stored.js";

const FIELDS = "input:not([type=checkbox], [type=radio]), textarea, select";
const KEYS: [key: string, meaning: string][] = [
  ["/", "Filter the list"],
  ["j", "Next in the list"],
  ["k", "Previous in the list"],
  ["i", "Inbox"],
  ["n", "New session"],
  ["s", "Search all turns"],
  ["?", "These keys"],
  ["Esc", "Leave a field, so that these work"],
];

const element = (id: string): HTMLElement | null => document.getElementById(id);

/** Moves the focus along the list: from the entry that has it, or else from the open session's. */
export function moveInList(step: 1 | -1): void {
  const entries = [...document.querySelectorAll<HTMLElement>(".groups details[open] .entry")];
  const focused = entries.indexOf(document.activeElement as HTMLElement);
  const from = focused >= 0 ? focused : entries.findIndex((entry) => entry.ariaCurrent);
  entries[from < 0 ? 0 : from + step]?.focus();
}

/** Speech input types single letters by accident, so they can be turned off. */
function useLetterKeys(): [boolean, (isOn: boolean) => void] {
  const [isOn, setOn] = useStored("letter-keys", true);
  return [isOn, setOn];
}

export function useShortcuts(canSearch: boolean): void {
  const [isOn] = useLetterKeys();
  useEffect(() => {
    const go = (route: Route) => () => location.assign(hrefOf(route));
    const shortcuts = new Map<string, () => unknown>([
      ["/", () => (element("filter")?.checkVisibility() ? element("filter")?.focus() : go({ view: "sessions" })())],
      ["j", () => moveInList(1)],
      ["k", () => moveInList(-1)],
      ["i", go({ view: "home" })],
      ["n", go({ view: "new" })],
      ["?", () => element("keys")?.togglePopover()],
    ]);
    if (canSearch)
      shortcuts.set("s", () => (element("search") ? element("search")?.focus() : go({ view: "search", text: "" })()));
    function onKey(event: KeyboardEvent): void {
      if (event.defaultPrevented || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
      if (document.querySelector("dialog[open]")) return;
      if (event.target instanceof Element && event.target.matches(FIELDS)) {
        if (event.key === "Escape") element("main")?.focus();
        return;
      }
      const run = isOn && shortcuts.get(event.key);
      if (!run) return;
      event.preventDefault();
      run();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [isOn, canSearch]);
}

/** A new view gets the focus, unless one of its own fields took it. */
export function useFocusOnViewChange(route: Route): void {
  const view = `${route.view} ${"session" in route ? route.session : ""}`;
  const shown = useRef(view);
  useEffect(() => {
    if (shown.current === view) return;
    shown.current = view;
    const main = element("main");
    main?.scrollTo(0, 0);
    if (view.startsWith("sessions")) element("sessions")?.focus();
    else if (!main?.contains(document.activeElement)) main?.focus();
  }, [view]);
}

export function SkipLink(): ReactNode {
  // The address holds the route, so a link to an anchor would leave the view.
  return (
    <button type="button" className="skip" onClick={() => element("main")?.focus()}>
      Skip the list
    </button>
  );
}

export function KeysHelp({ canSearch }: { canSearch: boolean }): ReactNode {
  const [isOn, setOn] = useLetterKeys();
  return (
    <>
      <button type="button" className="quiet small" popoverTarget="keys">
        Keys
      </button>
      <div id="keys" popover="auto">
        <dl>
          {KEYS.filter(([key]) => canSearch || key !== "s").map(([key, meaning]) => (
            <div key={key}>
              <dt>
                <kbd>{key}</kbd>
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <label className="choice">
          <input type="checkbox" checked={isOn} onChange={({ target }) => setOn(target.checked)} />
          Use these keys
        </label>
      </div>
    </>
  );
}
