import type { ReactNode } from "react";
import { useLive } from "./live.js";
import { Markdown } from "./markdown.js";
import { Tool } from "./tool.js";
import type { Entry } from "./transcript/layout.js";
import { NoteView } from "./transcript/note.js";
import { TextSection } from "./transcript/text-section.js";
import { Outcome, Prompt } from "./transcript/turn.js";

export function RowView({ entry }: { entry: Entry }): ReactNode {
  const { id, row, depth, part } = entry;
  // An open question is shown where it can be answered.
  const isInDock = useLive(
    (live) => row.kind === "question" && !row.decision && live.room?.questions.some(({ id }) => id === row.requestId),
  );
  return (
    <div
      className="row"
      data-id={id}
      data-kind={row.kind}
      data-depth={depth || undefined}
      data-continues={part?.section.piece ? true : undefined}
    >
      {!isInDock && <Content {...entry} />}
    </div>
  );
}

function Content({ row, part, since }: Entry): ReactNode {
  switch (row.kind) {
    case "user":
      return <Prompt row={row} />;
    case "text":
    case "thought":
    case "aside":
      return part && <TextSection row={row} part={part} />;
    case "tool":
      return <Tool tool={row.tool} />;
    case "plan":
      if (row.entries.length === 0) {
        return (
          <div className="plan markdown">
            <Markdown text={row.text} />
          </div>
        );
      }
      return (
        <ol className="plan" aria-label="The plan">
          {row.entries.map(({ text, status }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a step is known by nothing but its place
            <li key={index} data-status={status} title={status.replace("_", " ")}>
              {text}
            </li>
          ))}
        </ol>
      );
    case "outcome":
      return <Outcome row={row} since={since} />;
    case "question":
    case "note":
      return <NoteView tone={row.tone} text={row.text} detail={row.detail} />;
  }
}
