import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { type Card, matchesFilter } from "../src/console/wire.js";
import { Age } from "./clock.js";
import { byActivity, folderOf, repositoryOf, stateOf, titleOf } from "./format.js";
import { moveInList } from "./keyboard.js";
import { filterSessions, needMoreSessions, useLive } from "./live.js";
import { usePaged } from "./paged.js";
import { hrefOf } from "./route.js";

const PAGE_SIZE = 100;

interface Props {
  sessions: Card[];
  unseen: Card[];
  current: string | null;
  canSearch: boolean;
}

/** A repository goes by its folder, or by its whole path if another has the same folder. */
function byRepository(cards: Card[]): { path: string; label: string; cards: Card[] }[] {
  const groups = new Map<string, Card[]>();
  for (const card of cards) {
    const path = repositoryOf(card);
    if (!groups.has(path)) groups.set(path, []);
    groups.get(path)?.push(card);
  }
  const uses = new Map<string, number>();
  for (const folder of [...groups.keys()].map(folderOf)) uses.set(folder, (uses.get(folder) ?? 0) + 1);
  return [...groups].map(([path, cards]) => ({
    path,
    label: uses.get(folderOf(path)) === 1 ? folderOf(path) : path,
    cards,
  }));
}

function onArrow(event: KeyboardEvent): void {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  event.preventDefault();
  moveInList(event.key === "ArrowDown" ? 1 : -1);
}

export function SessionList({ sessions, unseen, current, canSearch }: Props): ReactNode {
  const [filter, setFilter] = useState("");
  const [isClosedUnfolded, setClosedUnfolded] = useState(false);
  const sought = filter.trim();
  const sorted = useMemo(() => byActivity(sessions), [sessions]);
  const byId = useMemo(() => new Map(sessions.map((card) => [card.id, card])), [sessions]);
  const matches = useMemo(() => sorted.filter((card) => matchesFilter(card, sought)), [sorted, sought]);
  const closed = matches.filter(({ state }) => state === "closed");
  const [shownOpen, moreOpen] = usePaged(
    matches.filter(({ state }) => state !== "closed"),
    PAGE_SIZE,
  );
  const hasMoreClosed = useLive((live) => live.overview?.hasMore);
  useEffect(() => filterSessions(sought), [sought]);
  const unseenIds = new Set(unseen.map(({ id }) => id));
  const searchHref = canSearch && sought ? hrefOf({ view: "search", text: sought }) : undefined;

  // An entry that moves to another group is made anew there, which would drop the focus.
  const list = useRef<HTMLDivElement>(null);
  const focused = document.activeElement;
  useLayoutEffect(() => {
    if (!(focused instanceof HTMLAnchorElement) || focused.isConnected || !focused.matches(".entry")) return;
    [...(list.current?.querySelectorAll<HTMLAnchorElement>(".entry") ?? [])]
      .find(({ href }) => href === focused.href)
      ?.focus();
  });

  function onFilterKey(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    const first = list.current?.querySelector<HTMLAnchorElement>("details[open] .entry");
    const target = first?.href ?? searchHref;
    if (event.key === "Escape") setFilter("");
    else if (event.key === "ArrowDown") first?.focus();
    else if (event.key === "Enter" && target) location.assign(target);
    else return;
    if (event.key !== "Escape") event.preventDefault();
  }
  const entryOf = (card: Card): ReactNode => (
    <Entry
      key={card.id}
      card={card}
      successor={byId.get(card.successor ?? "")}
      isCurrent={card.id === current}
      isUnseen={unseenIds.has(card.id)}
    />
  );

  return (
    <>
      <div className="filter">
        <input
          id="filter"
          type="search"
          aria-label="Filter sessions"
          placeholder="Filter sessions"
          autoComplete="off"
          value={filter}
          onChange={({ target }) => {
            setFilter(target.value);
            setClosedUnfolded(target.value.trim() !== "");
          }}
          onKeyDown={onFilterKey}
        />
        {!filter && <kbd aria-hidden>/</kbd>}
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the links inside */}
      <div ref={list} className="groups" onKeyDown={onArrow}>
        {matches.length === 0 && <p>{sought ? "No session matches." : "Nothing here yet."}</p>}
        {byRepository(shownOpen).map(({ path, label, cards }) => (
          // A group that was folded must not hide what a filter finds.
          <details key={`${sought !== ""} ${path}`} open>
            <summary title={path}>
              {label} <span>{cards.length}</span>
            </summary>
            {cards.map(entryOf)}
          </details>
        ))}
        {moreOpen}
        {closed.length > 0 && (
          <details open={isClosedUnfolded} onToggle={({ currentTarget }) => setClosedUnfolded(currentTarget.open)}>
            <summary>
              Closed <span>{`${closed.length}${hasMoreClosed ? "+" : ""}`}</span>
            </summary>
            {isClosedUnfolded && closed.map(entryOf)}
            {hasMoreClosed && (
              <button type="button" className="quiet small show-more" onClick={needMoreSessions}>
                Show more
              </button>
            )}
          </details>
        )}
        {searchHref && (
          <p>
            <a href={searchHref}>Search all turns for “{sought}”</a>
          </p>
        )}
      </div>
    </>
  );
}

interface EntryProps {
  card: Card;
  successor: Card | undefined;
  isCurrent: boolean;
  isUnseen: boolean;
}

function Entry({ card, successor, isCurrent, isUnseen }: EntryProps): ReactNode {
  const facts = [
    card.state === "closed" && folderOf(repositoryOf(card)),
    card.agent,
    card.branch,
    card.queued > 0 && `${card.queued} queued`,
  ];
  return (
    <>
      <a
        className="entry"
        href={hrefOf({ view: "session", session: card.id })}
        title={card.title}
        aria-current={isCurrent ? "page" : undefined}
        data-unseen={isUnseen || undefined}
      >
        <span className="clip">
          <strong>{titleOf(card)}</strong> {card.name !== null && <span className="muted">{card.title}</span>}
          {isUnseen && <span className="visually-hidden"> (not yet seen)</span>}
        </span>
        <small>{card.activeAt && <Age of={card.activeAt} />}</small>
        <small className="clip">{facts.filter(Boolean).join(" · ")}</small>
        <span className="state" data-state={stateOf(card)}>
          {stateOf(card)}
        </span>
      </a>
      {successor && (
        <a className="successor clip" href={hrefOf({ view: "session", session: successor.id })}>
          Continued in {titleOf(successor)}
        </a>
      )}
    </>
  );
}
