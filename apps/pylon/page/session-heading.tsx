import type { ReactNode } from "react";
import type { Card, DaemonState } from "../src/console/wire.js";
import { needsDecision, stateOf, titleOf, usageOf } from "./format.js";
import { useLive } from "./live.js";
import { BackLink } from "./notices.js";
import { hrefOf } from "./route.js";
import { SessionActions } from "./session-actions.js";

interface Props {
  card: Card;
  daemon: DaemonState;
  view: string;
  /** The badge of its attachment, if it takes prompts. */
  children: ReactNode;
}

export function SessionHeading({ card, daemon, view, children }: Props): ReactNode {
  const { id: session, title, agent, branch, cwd, warnings = [] } = card;
  const successor = useLive((live) => live.overview?.sessions.find(({ id }) => id === card.successor));
  // Where they can be chosen, they are shown under the prompt box.
  const settings = daemon.features.includes("settings") ? [] : card.settings;
  const facts = [agent, branch, ...usageOf(card), ...settings, cwd].filter(Boolean).join(" · ");
  return (
    <>
      <header className="session-header">
        <BackLink />
        <div className="heading">
          <div className="names">
            <h2 title={titleOf(card)}>{titleOf(card)}</h2>
            <span className="state" data-state={stateOf(card)} role="status">
              {stateOf(card)}
            </span>
            {title !== titleOf(card) && <span className="subject clip">{title}</span>}
          </div>
          <small title={facts}>{facts}</small>
        </div>
        <div className="views">
          {daemon.features.includes("changes") && (
            <div className="tabs">
              <a href={hrefOf({ view: "session", session })} aria-current={view === "session" ? "page" : undefined}>
                Chat
              </a>
              <a href={hrefOf({ view: "changes", session })} aria-current={view === "changes" ? "page" : undefined}>
                Changes
              </a>
            </div>
          )}
          {children}
          {daemon.canHandOver && !needsDecision(card) && (
            <a className="button quiet" href={hrefOf({ view: "handover", session })}>
              Hand over
            </a>
          )}
        </div>
        <SessionActions card={card} daemon={daemon} />
      </header>
      {card.successor && (
        <p className="session-notice" data-tone="blue">
          Handed over to{" "}
          <a href={hrefOf({ view: "session", session: card.successor })}>
            {successor ? titleOf(successor) : "another session"}
          </a>
        </p>
      )}
      {warnings.map((warning) => (
        <p key={warning} className="session-notice" data-tone="warn" role="note">
          <strong>Warning:</strong> {warning}
        </p>
      ))}
    </>
  );
}
