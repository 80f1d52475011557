import { type ReactNode, useRef, useState } from "react";
import type { Card, DaemonState } from "../../src/console/wire.js";
import { Empty, Problem } from "../notices.js";
import { useQuery } from "../requests.js";
import { hrefOf } from "../route.js";
import "../styles/review.css";
import { ChangedFiles } from "./changed-files.js";
import { useComments } from "./comments.js";
import type { Outcome } from "./plan-dialog.js";
import { SendComments } from "./send-comments.js";
import { UndoDialog } from "./undo-dialog.js";
import { count, LineCounts } from "./words.js";
import { DiscardDialog, MergeDialog } from "./worktree-dialogs.js";

type Step = "Undo" | "Redo" | "Merge" | "Discard";
const UNDO_STEPS: Step[] = ["Undo", "Redo"];
const WORKTREE_STEPS: Step[] = ["Merge", "Discard"];

export function ChangesView({ card, daemon, turn }: { card: Card; daemon: DaemonState; turn?: number }): ReactNode {
  const { id: session, state, worktree } = card;
  const [refreshes, setRefreshes] = useState(0);
  const [step, setStep] = useState<Step>();
  const [outcome, setOutcome] = useState<Outcome>();
  const status = useRef<HTMLDivElement>(null);
  const comments = useComments(session);
  const version = [state, card.lastTurn?.endedAt, daemon.status, refreshes].join();
  const isOffered = daemon.features.includes("changes");
  const { result, error } = useQuery(isOffered ? { type: "changes", session, turn } : undefined, version);
  if (!isOffered)
    return (
      <Empty title={daemon.status === "connected" ? "This daemon does not show changes" : "Waiting for the daemon…"} />
    );

  const changes = result?.status === "known" ? result : undefined;
  const isRecorded = result?.status !== "unknown" || !/^(not_a_repository|no_git|snapshots_off)$/.test(result.cause);
  const hasWorktree = daemon.features.includes("worktrees") && worktree && worktree.state !== "removed";
  const steps: Step[] = [
    ...(daemon.features.includes("undo") && isRecorded && worktree?.state !== "removed" ? UNDO_STEPS : []),
    ...(hasWorktree ? WORKTREE_STEPS : []),
  ];
  // A shell would run a comment as a command.
  const takesComments = !card.isShell && state !== "closed" && state !== "external";
  function onEnd(ended: Outcome): void {
    setStep(undefined);
    setOutcome(ended);
    setRefreshes((old) => old + 1);
    // The button that opened the dialog may be gone.
    requestAnimationFrame(() => status.current?.focus());
  }
  const dialog = { session, onEnd, onCancel: () => setStep(undefined) };

  return (
    <section className="review" aria-label="Changes">
      <div className="toolbar review-bar">
        <TurnChooser card={card} turn={turn} />
        {changes && changes.totalFiles > 0 && (
          <span className="review-totals">
            {count(changes.totalFiles, "file")} <LineCounts {...changes} />
          </span>
        )}
        <button type="button" className="quiet refresh" onClick={() => setRefreshes(refreshes + 1)}>
          Refresh
        </button>
        {steps.map((each) => (
          <button type="button" key={each} onClick={() => setStep(each)}>
            {each}…
          </button>
        ))}
        <SendComments card={card} comments={comments} onSent={(words) => onEnd({ isProblem: false, words })} />
      </div>
      <div
        ref={status}
        className="review-outcome"
        role="status"
        tabIndex={-1}
        data-tone={outcome?.isProblem ? "bad" : "good"}
      >
        {outcome && (
          <>
            <div className="stack">{outcome.words}</div>
            <button type="button" className="quiet small" onClick={() => setOutcome(undefined)}>
              Dismiss
            </button>
          </>
        )}
      </div>
      {changes ? (
        <ChangedFiles key={turn} {...{ changes, session, turn }} comments={takesComments ? comments : undefined} />
      ) : (
        <Empty title={result || error ? "No changes can be shown" : "Reading the changes…"}>
          {result?.status === "unknown" && <p>{result.detail}</p>}
          <Problem>{error}</Problem>
        </Empty>
      )}
      {(step === "Undo" || step === "Redo") && <UndoDialog {...dialog} turn={turn} redo={step === "Redo"} />}
      {step === "Merge" && <MergeDialog {...dialog} />}
      {step === "Discard" && <DiscardDialog {...dialog} />}
    </section>
  );
}

function TurnChooser({ card, turn }: { card: Card; turn?: number }): ReactNode {
  const ended = card.lastTurn?.number ?? 0;
  const last = card.turn ? ended + 1 : ended;
  const turns = Array.from({ length: last }, (_, index) => last - index);
  return (
    <select
      aria-label="Turn"
      value={turn ?? ""}
      onChange={({ target }) =>
        location.assign(hrefOf({ view: "changes", session: card.id, turn: Number(target.value) || undefined }))
      }
    >
      <option value="">All turns</option>
      {(turn && !turns.includes(turn) ? [turn, ...turns] : turns).map((each) => (
        <option key={each} value={each}>
          Turn {each}
        </option>
      ))}
    </select>
  );
}
