import { type ReactNode, useId } from "react";
import type { Card } from "../../src/console/wire.js";
import { folderOf, repositoryOf, titleOf } from "../format.js";
import { hrefOf } from "../route.js";

interface SectionProps {
  title: string;
  count?: number;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, count, action, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <div className="section-title">
        <h3 id={id}>{title}</h3>
        <span className="muted">{count}</span>
        {action}
      </div>
      {children}
    </section>
  );
}

/** Which session an item is about, with a link to it or to one of its turns. */
export function About({ card, turn }: { card: Card; turn?: number }): ReactNode {
  return (
    <div className="about">
      <a className="clip" href={hrefOf({ view: "session", session: card.id, turn })}>
        <strong>{titleOf(card)}</strong> {card.name !== null && <span className="muted">{card.title}</span>}
      </a>
      <small className="clip">
        {[folderOf(repositoryOf(card)), card.agent, card.branch].filter(Boolean).join(" · ")}
      </small>
    </div>
  );
}
