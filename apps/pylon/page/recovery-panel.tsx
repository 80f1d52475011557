import { type ReactNode, useState } from "react";
import type { Card, DaemonState } from "../src/console/wire.js";
import { Confirm } from "./confirm.js";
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
  const [isAsking, setAsking] = useState(false);
  // Its work goes on elsewhere, so there is nothing left to decide.
  const isSettled = card.successor !== undefined;
  const cause = card.state === "lost" ? "The agent ended unasked" : "The agent's start had no certain result";
  // The detail ends with some of the stderr, which has a box of its own here.
  const detail = card.stderrTail
    ? card.failure?.detail.split("\nThe end of its stderr:\n", 1)[0]
    : card.failure?.detail;
  function restart(fresh: boolean): void {
    setAsking(false);
    onRestart(fresh);
    void act({ type: "restart", session: card.id, fresh });
  }
  return (
    <section className="panel recovery" aria-label="A decision" data-settled={isSettled ? "" : undefined}>
      <h3>{isSettled ? "Its work goes on in another session" : cause}</h3>
      {!isSettled && <p>{detail}</p>}
      {!isSettled && card.stderrTail && (
        <figure>
          <figcaption>The end of its stderr</figcaption>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard */}
          <div className="tail" tabIndex={0}>
            <pre>{stripAnsi(card.stderrTail)}</pre>
          </div>
        </figure>
      )}
      <p className="muted">
        {isSettled ? "This one takes no prompt unless you restart it." : "It takes no prompt until you choose."}{" "}
        {card.canRestore ? "A restart restores the conversation." : "It has no conversation that it can restore."}
      </p>
      <div className="buttons">
        <button
          type="button"
          className={card.canRestore && !isSettled ? "primary" : ""}
          disabled={isBusy || !card.canRestore}
          onClick={() => restart(false)}
        >
          Restart
        </button>
        <button type="button" disabled={isBusy} aria-haspopup="dialog" onClick={() => setAsking(true)}>
          Restart fresh
        </button>
        {daemon.canHandOver && (
          <a className="button" href={hrefOf({ view: "handover", session: card.id })}>
            Hand over
          </a>
        )}
      </div>
      <Problem>{error}</Problem>
      {isAsking && (
        <Confirm
          title="Restart fresh?"
          action="Forget and restart"
          danger
          onConfirm={() => restart(true)}
          onCancel={() => setAsking(false)}
        >
          <p>
            The agent begins a new conversation, and remembers nothing of this one. The files stay as they are
            {daemon.hasLog && ", and so does the transcript"}.
          </p>
          {card.canRestore && <p>To keep the conversation, choose Restart instead.</p>}
        </Confirm>
      )}
    </section>
  );
}
