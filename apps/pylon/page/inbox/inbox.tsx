import type { ReactNode } from "react";
import type { Card, DaemonState } from "../../src/console/wire.js";
import { Elapsed } from "../clock.js";
import { byActivity, isRunning, needsUser, stateOf } from "../format.js";
import { BackLink, Empty } from "../notices.js";
import { usePaged } from "../paged.js";
import { Ended } from "./ended.js";
import { NeedsYou } from "./needs-you.js";
import { NotificationsButton } from "./notifier.js";
import { About, Section } from "./parts.js";
import type { EndedCard } from "./seen.js";
import { Usage } from "./usage.js";
import "../styles/inbox.css";

const RECENT_COUNT = 6;

interface Props {
  daemon: DaemonState;
  sessions: Card[];
  unseen: EndedCard[];
}

export function Inbox({ daemon, sessions, unseen }: Props): ReactNode {
  const waiting = sessions.filter(needsUser);
  const isLimited =
    daemon.status === "connected" &&
    !daemon.features.includes("overview") &&
    !sessions.some(({ lastTurn }) => lastTurn);
  return (
    <>
      <header className="view-title">
        <BackLink />
        <h2>Inbox</h2>
        <NotificationsButton />
      </header>
      {sessions.length === 0 ? (
        <Empty title="No sessions yet">
          <p>Sessions from the terminal, an editor or an app show up here as they begin.</p>
          <a className="button primary" href="#new">
            Start a session
          </a>
        </Empty>
      ) : (
        <div className="inbox">
          <div>
            {waiting.length > 0 ? <NeedsYou cards={waiting} /> : <p className="card calm">Nothing needs you.</p>}
            {unseen.length > 0 ? (
              <Ended cards={unseen} sessions={sessions} canReview={daemon.features.includes("changes")} />
            ) : (
              <Recent sessions={sessions} />
            )}
            {isLimited && (
              <small>With a newer daemon and SDK, the inbox also shows how turns ended and what they changed.</small>
            )}
          </div>
          <div>
            <Running cards={sessions.filter((card) => isRunning(card) && !needsUser(card))} />
            <Usage sessions={sessions.filter(({ state }) => state !== "closed")} />
          </div>
        </div>
      )}
    </>
  );
}

function Running({ cards }: { cards: Card[] }): ReactNode {
  const [shown, more] = usePaged(cards, 30);
  if (cards.length === 0) return null;
  return (
    <Section title="Running" count={cards.length}>
      <ul className="items">
        {shown.map((card) => (
          <li key={card.id}>
            <About card={card} />
            {card.queued > 0 && <span className="chip">{card.queued} queued</span>}
            <span className="state" data-state="busy">
              {card.turn ? <Elapsed since={card.turn.startedAt} /> : card.state}
            </span>
          </li>
        ))}
      </ul>
      {more}
    </Section>
  );
}

/** Where to go on, when there is no news. */
function Recent({ sessions }: { sessions: Card[] }): ReactNode {
  const atRest = sessions.filter((card) => card.state !== "closed" && !isRunning(card) && !needsUser(card));
  if (atRest.length === 0) return null;
  return (
    <Section title="Recent">
      <ul className="items">
        {byActivity(atRest)
          .slice(0, RECENT_COUNT)
          .map((card) => (
            <li key={card.id}>
              <About card={card} />
              <span className="state" data-state={stateOf(card)}>
                {stateOf(card)}
              </span>
            </li>
          ))}
      </ul>
    </Section>
  );
}
