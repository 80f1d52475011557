/** A turn's first and last rows. */
import type { ReactNode } from "react";
import type { OutcomeView, PromptView } from "../../src/console/wire.js";
import { durationOf } from "../format.js";
import { useLive } from "../live.js";
import { hrefOf } from "../route.js";
import { NoteView } from "./note.js";

const TODAY = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const OTHER_DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Prompt({ row }: { row: PromptView }): ReactNode {
  const session = useLive((live) => live.watched);
  const { turn, at, brief, text, attachments, phase, warnings } = row;
  return (
    <>
      {(turn || at) && (
        <div className="turn-head">
          {turn && session && <a href={hrefOf({ view: "session", session, turn })}>Turn {turn}</a>}
          {at && <Time at={at} />}
        </div>
      )}
      {brief && <NoteView tone="mark" text="Took over with a brief" detail={brief} />}
      <div className="prompt">
        <div className="text" tabIndex={text.length > 300 || text.split("\n", 12).length > 11 ? 0 : undefined}>
          {[text, ...attachments].filter(Boolean).join("\n")}
        </div>
        {phase && <span className="phase">{phase}</span>}
      </div>
      <Warnings texts={warnings ?? []} />
    </>
  );
}

export function Outcome({ row, since }: { row: OutcomeView; since?: string }): ReactNode {
  const session = useLive((live) => (live.overview?.daemon.features.includes("changes") ? live.watched : null));
  const { ending, tone, text, detail, at, changedTurn, warnings } = row;
  const isQuiet = ending === "done" && tone === "plain" && !detail;
  return (
    <>
      <Warnings texts={warnings} />
      <div className="turn-end">
        {isQuiet ? <span>{text}</span> : <NoteView tone={tone} text={text} detail={detail} />}
        {changedTurn && session && (
          <a href={hrefOf({ view: "changes", session, turn: changedTurn })}>
            View changes<span className="visually-hidden"> of turn {changedTurn}</span>
          </a>
        )}
        {at && <Time at={at}>{since && `took ${durationOf(Date.parse(at) - Date.parse(since))}`}</Time>}
      </div>
    </>
  );
}

/** A warning that still holds stands above the transcript, so a turn has only the others. */
function Warnings({ texts }: { texts: string[] }): ReactNode {
  const standing = useLive((live) =>
    texts.length > 0 ? live.overview?.sessions.find(({ id }) => id === live.watched)?.warnings : undefined,
  );
  return texts.map((text) => !standing?.includes(text) && <NoteView key={text} tone="warning" text={text} />);
}

function Time({ at, children }: { at: string; children?: string }): ReactNode {
  const date = new Date(at);
  const format = date.toDateString() === new Date().toDateString() ? TODAY : OTHER_DAY;
  return (
    <time dateTime={at} title={date.toLocaleString()}>
      {children ?? format.format(date)}
    </time>
  );
}
