import type { ReactNode } from "react";
import type { Card, DaemonState } from "../src/console/wire.js";
import { stripAnsi } from "./format.js";
import { Problem } from "./notices.js";
import { useActor } from "./requests.js";
import { hrefOf } from "./route.js";

interface Props {
  card: Card;
  daemon: DaemonState;
  onRestart(fresh: boolean): void;
}

/** A lost or blocked session's cause and choices. Pylon makes none of them by itself. */
export function RecoveryPanel({ card, daemon, onRestart }: Props): ReactNode {
  const { act, isBusy, error } = useActor();
  function restart(fresh: boolean): void {
    onRestart(fresh);
    void act({ type: "restart", session: card.id, fresh });
  }
  return (
    <section className="panel recovery" aria-label="A decision">
      <h3>{card.state === "lost" ? "The agent ended unasked" : "The agent's start had no certain result"}</h3>
      <p>{card.failure?.detail}</p>
      {card.stderrTail && (
        <figure>
          <figcaption>The end of its stderr</figcaption>
          <div className="tail">
            <pre>{stripAnsi(card.stderrTail)}</pre>
          </div>
        </figure>
      )}
      <p className="muted">
        It takes no prompt until you choose.{" "}
        {card.canRestore ? "A restart restores the conversation." : "It has no conversation that it can restore."} After
        a fresh restart the agent remembers nothing.
      </p>
      <div className="buttons">
        <button
          type="button"
          className={card.canRestore ? "primary" : ""}
          disabled={isBusy || !card.canRestore}
          onClick={() => restart(false)}
        >
          Restart
        </button>
        <button type="button" disabled={isBusy} onClick={() => restart(true)}>
          Restart fresh
        </button>
        {daemon.canHandOver && (
          <a className="button" href={hrefOf({ view: "handover", session: card.id })}>
            Hand over
          </a>
        )}
      </div>
      <Problem>{error}</Problem>
    </section>
  );
}
