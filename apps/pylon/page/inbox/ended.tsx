import type { MouseEvent, ReactNode } from "react";
import type { Card } from "../../src/console/wire.js";
import { Age } from "../clock.js";
import { countOf } from "../format.js";
import { usePaged } from "../paged.js";
import { hrefOf } from "../route.js";
import { About, Section } from "./parts.js";
import { type EndedCard, markSeen } from "./seen.js";
import { ENDINGS } from "./words.js";

interface Props {
  cards: EndedCard[];
  sessions: Card[];
  canReview: boolean;
}

/** The turns that have ended since the user last looked. */
export function Ended({ cards, sessions, canReview }: Props): ReactNode {
  const [shown, more] = usePaged(cards, 20);
  function see(card: Card, { currentTarget, detail }: MouseEvent): void {
    // The second half of a double click would land on the next turn.
    if (detail > 1) return;
    const item = currentTarget.closest("li");
    (item?.nextElementSibling ?? item?.previousElementSibling)?.querySelector("button")?.focus();
    markSeen([card], sessions);
  }
  const seeAll = (
    <button type="button" className="quiet small" onClick={() => markSeen(cards, sessions)}>
      Mark all as seen
    </button>
  );
  return (
    <Section title="Ended since you looked" count={cards.length} action={seeAll}>
      <ul className="items">
        {shown.map((card) => (
          <li key={card.id}>
            <About card={card} />
            <div className="outcome">
              <Changes card={card} canReview={canReview} />
              <span className="chip" data-tone={ENDINGS[card.lastTurn.ending].tone}>
                {ENDINGS[card.lastTurn.ending].label}
              </span>
              <small>
                <Age of={card.lastTurn.endedAt} />
              </small>
              <button
                type="button"
                className="quiet small"
                aria-label="Mark as seen"
                title="Mark as seen"
                onClick={(event) => see(card, event)}
              >
                ✓
              </button>
            </div>
            {card.lastTurn.cause && <p className="cause">{card.lastTurn.cause}</p>}
          </li>
        ))}
      </ul>
      {more}
    </Section>
  );
}

function Changes({ card, canReview }: { card: EndedCard; canReview: boolean }): ReactNode {
  const { changes, number } = card.lastTurn;
  if (!changes) return null;
  if (changes.files === 0) return <small>No changes</small>;
  const totals = (
    <>
      {countOf(changes.files, "file")} <span className="plus">+{changes.added}</span>{" "}
      <span className="minus">−{changes.removed}</span>
    </>
  );
  return canReview ? (
    <a className="button small" href={hrefOf({ view: "changes", session: card.id, turn: number })}>
      {totals}
    </a>
  ) : (
    <small>{totals}</small>
  );
}
