import { type ReactNode, useState } from "react";
import type { Card, DaemonState } from "../src/console/wire.js";
import { Badge } from "./badge.js";
import { Composer } from "./composer.js";
import { needsDecision } from "./format.js";
import { useLive } from "./live.js";
import { Empty, Problem } from "./notices.js";
import { PendingPrompts } from "./pending-prompts.js";
import { Question } from "./question.js";
import { RecoveryPanel } from "./recovery-panel.js";
import { ChangesView } from "./review/changes-view.js";
import type { Route } from "./route.js";
import { SessionHeading } from "./session-heading.js";
import { Transcript } from "./transcript.js";
import "./styles/session.css";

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
  const [sentCount, setSentCount] = useState(0);
  const [abandoned, setAbandoned] = useState<string>();
  // Until the agent has started, a prompt would be for the old conversation, and fail with it.
  const isStartingFresh = card.state === "starting" && card.conversation === abandoned;
  const readOnly = isStartingFresh ? "Restarting fresh…" : READ_ONLY[card.state];
  const isOutOfReach = card.state === "closed" && daemon.status === "connected" && !daemon.hasLog;
  const nothing = isOutOfReach ? "This daemon gives no transcript of a closed session" : "Nothing has been said yet";
  const unread = room?.readProblem ? "No transcript yet" : "Reading the transcript…";
  const hasBox = !readOnly && !needsDecision(card);

  return (
    <>
      <SessionHeading card={card} daemon={daemon} view={route.view}>
        {!readOnly && <Badge mode={(isLinked && room?.mode) || null} />}
      </SessionHeading>
      {route.view === "changes" ? (
        <ChangesView card={card} daemon={daemon} turn={route.turn} />
      ) : transcript?.rows.length ? (
        <Transcript {...transcript} isShell={card.isShell} sentCount={sentCount} />
      ) : (
        <Empty title={isEmpty ? nothing : unread}>
          {isEmpty && hasBox && (
            <p>{card.isShell ? "A prompt is a shell command." : "Write the first prompt below."}</p>
          )}
        </Empty>
      )}
      <div className="dock">
        <Problem>{room?.problem}</Problem>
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
        <PendingPrompts session={card.id} prompts={room?.pending ?? []} canEdit={hasBox} />
        {hasBox && (
          <Composer
            card={card}
            features={daemon.features}
            takesFocus={route.view === "session"}
            onSent={() => setSentCount((count) => count + 1)}
          />
        )}
        {readOnly && <p className="muted">{readOnly}</p>}
      </div>
    </>
  );
}
