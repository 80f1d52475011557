import { type ReactNode, useState } from "react";
import type { Card, DaemonState } from "../src/console/wire.js";
import { Badge } from "./badge.js";
import { Composer } from "./composer.js";
import { needsDecision, stateOf, titleOf, usageOf } from "./format.js";
import { useLive } from "./live.js";
import { BackLink, Empty, Problem } from "./notices.js";
import { Question } from "./question.js";
import { RecoveryPanel } from "./recovery-panel.js";
import { useActor } from "./requests.js";
import { ChangesView } from "./review/changes-view.js";
import { hrefOf, type Route } from "./route.js";
import { Transcript } from "./transcript.js";

const READ_ONLY: Partial<Record<Card["state"], string>> = {
  closed: "This session is closed.",
  external: "This session runs in its agent's own terminal. Pylon shows what its hooks report.",
};

interface Props {
  card: Card;
  daemon: DaemonState;
  route: Extract<Route, { session: string }>;
}

export function SessionView({ card, daemon, route }: Props): ReactNode {
  const room = useLive((live) => (live.watched === card.id ? live.room : undefined));
  const transcript = useLive((live) => (live.watched === card.id ? live.transcript : undefined));
  const isEmpty = transcript?.rows.length === 0 && !transcript.hasEarlier;
  const isLinked = useLive((live) => live.link === "open");
  const { act, error } = useActor();
  const [sentCount, setSentCount] = useState(0);
  const [abandoned, setAbandoned] = useState<string>();
  // Until the agent has started, a prompt would be for the old conversation, and fail with it.
  const isStartingFresh = card.state === "starting" && card.conversation === abandoned;
  const readOnly = isStartingFresh ? "Restarting fresh…" : READ_ONLY[card.state];
  const isOutOfReach = card.state === "closed" && daemon.status === "connected" && !daemon.hasLog;
  const nothing = isOutOfReach ? "This daemon gives no transcript of a closed session" : "Nothing has been said yet";
  const unread = room?.readProblem ? "No transcript yet" : "Reading the transcript…";
  const close = (): unknown =>
    confirm(
      `Close this session? Its agent is ended, and its transcript ${daemon.hasLog ? "stays" : "can no longer be shown"}.`,
    ) && act({ type: "close", session: card.id });

  return (
    <>
      <header>
        <BackLink />
        <div className="heading">
          <h2>{titleOf(card)}</h2>
          <span className="state" data-state={stateOf(card)} role="status">
            {stateOf(card)}
          </span>
          <small>{[card.agent, card.cwd, ...card.settings, ...usageOf(card)].join(" · ")}</small>
        </div>
        {!readOnly && <Badge mode={(isLinked && room?.mode) || null} />}
        {daemon.canHandOver && !needsDecision(card) && (
          <a className="button quiet" href={hrefOf({ view: "handover", session: card.id })}>
            Hand over
          </a>
        )}
        {card.state !== "closed" && (
          <button type="button" className="quiet" onClick={close}>
            Close
          </button>
        )}
      </header>
      {route.view === "changes" ? (
        <ChangesView card={card} daemon={daemon} turn={route.turn} />
      ) : transcript?.rows.length ? (
        <Transcript {...transcript} isShell={card.isShell} sentCount={sentCount} />
      ) : (
        <Empty title={isEmpty ? nothing : unread}>
          {isEmpty && !readOnly && !needsDecision(card) && (
            <p>{card.isShell ? "A prompt is a shell command." : "Write the first prompt below."}</p>
          )}
        </Empty>
      )}
      <div className="dock">
        <Problem>{error ?? room?.problem}</Problem>
        {room?.readProblem && (
          <Problem>The transcript cannot be read, and is being tried again. {room.readProblem}</Problem>
        )}
        {card.unreachable && (
          <Problem>The session's holder does not answer. Resume that process, or close the session.</Problem>
        )}
        {room?.questions.map((question) => (
          <Question key={question.id} session={card.id} question={question} />
        ))}
        {needsDecision(card) && (
          <RecoveryPanel
            card={card}
            daemon={daemon}
            onRestart={(fresh) => setAbandoned(fresh ? card.conversation : undefined)}
          />
        )}
        <Composer
          card={card}
          pending={room?.pending ?? []}
          isReadOnly={readOnly !== undefined}
          onSent={() => setSentCount((count) => count + 1)}
        />
        {readOnly && <p className="muted">{readOnly}</p>}
      </div>
    </>
  );
}
