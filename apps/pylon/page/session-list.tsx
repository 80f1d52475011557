import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Card } from "../src/console/wire.js";
import { ageOf, needsUser, stateOf, titleOf } from "./format.js";
import icon from "./icon.svg";
import { hrefOf } from "./route.js";

const GROUPS = ["Needs you", "Working", "At rest", "Closed"] as const;
const THEMES = ["auto", "light", "dark"];

function groupOf(card: Card): (typeof GROUPS)[number] {
  if (needsUser(card)) return "Needs you";
  return card.state === "busy" || card.state === "starting"
    ? "Working"
    : card.state === "closed"
      ? "Closed"
      : "At rest";
}

function moveFocus({ key, currentTarget }: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  const links = [...currentTarget.querySelectorAll<HTMLElement>("details[open] a")];
  if (step) links[links.indexOf(document.activeElement as HTMLElement) + step]?.focus();
}

export function SessionList({ sessions, current }: { sessions: Card[]; current: string | null }): ReactNode {
  // Ages move on while nothing else changes.
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  // An entry that moves to another group is made anew there, which would drop the focus.
  const nav = useRef<HTMLElement>(null);
  const focused = document.activeElement;
  useLayoutEffect(() => {
    if (!(focused instanceof HTMLAnchorElement) || focused.isConnected) return;
    [...(nav.current?.querySelectorAll<HTMLAnchorElement>(".entry") ?? [])]
      .find(({ href }) => href === focused.href)
      ?.focus();
  });
  return (
    <nav ref={nav} aria-label="Sessions" onKeyDown={moveFocus}>
      <header>
        <img src={icon} alt="" width={24} height={24} />
        <h1>Pylon</h1>
        <a className="button" href="#new">
          New session
        </a>
      </header>
      <div className="groups">
        {sessions.length === 0 && <p className="muted">Nothing here yet.</p>}
        {GROUPS.map((group) => {
          const cards = sessions.filter((card) => groupOf(card) === group).reverse();
          return (
            cards.length > 0 && (
              <details key={group} open={group !== "Closed"}>
                <summary>
                  {group} <span>{cards.length}</span>
                </summary>
                {cards.map((card) => (
                  <Entry key={card.id} card={card} isCurrent={card.id === current} />
                ))}
              </details>
            )
          );
        })}
      </div>
      <ThemeButton />
    </nav>
  );
}

function Entry({ card, isCurrent }: { card: Card; isCurrent: boolean }): ReactNode {
  const facts = [card.agent, card.queued > 0 && `${card.queued} queued`, card.activeAt && ageOf(card.activeAt)];
  return (
    <a
      className="entry"
      href={hrefOf({ view: "session", session: card.id })}
      aria-current={isCurrent ? "page" : undefined}
    >
      <strong>{titleOf(card)}</strong>
      <span className="state" data-state={stateOf(card)}>
        {stateOf(card)}
      </span>
      <small>{facts.filter(Boolean).join(" · ")}</small>
    </a>
  );
}

function ThemeButton(): ReactNode {
  const [theme, setTheme] = useState(localStorage.getItem("theme") ?? "auto");
  useEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  function next(): void {
    const chosen = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length] as string;
    localStorage.setItem("theme", chosen);
    setTheme(chosen);
  }
  return (
    <button type="button" className="quiet" onClick={next}>
      Theme: {theme}
    </button>
  );
}
