import { memo, type NamedExoticComponent, type ReactNode } from "react";
import type { Note, Row } from "../src/console/wire.js";
import { stripAnsi } from "./format.js";
import { useLive } from "./live.js";
import { Markdown } from "./markdown.js";
import { Tool } from "./tool.js";

interface Props {
  row: Row;
  isShell: boolean;
}

export const RowView: NamedExoticComponent<Props> = memo(({ row, isShell }) => {
  // An open question is shown where it can be answered.
  const isInDock = useLive(
    (live) => row.kind === "question" && !row.decision && live.room?.questions.some(({ id }) => id === row.requestId),
  );
  return (
    <div className="row" data-kind={row.kind} data-continues={row.piece ? true : undefined}>
      {!isInDock && <Content row={row} isShell={isShell} />}
    </div>
  );
});

function Content({ row, isShell }: Props): ReactNode {
  switch (row.kind) {
    case "user":
      return (
        <>
          {row.brief && <NoteView tone="mark" text="Took over with a brief" detail={row.brief} />}
          <div className="prompt">
            <div className="text">{[row.text, ...row.attachments].filter(Boolean).join("\n")}</div>
            {row.phase && <span className="phase">{row.phase}</span>}
          </div>
        </>
      );
    case "text":
    case "thought":
    case "aside": {
      const text = stripAnsi(row.text);
      if (isShell) return <pre className="output">{text}</pre>;
      const heading = row.kind === "thought" ? "Thinking" : row.label;
      return (
        <div className={`markdown ${row.kind}`}>
          {heading && row.piece === 0 && <small>{heading}</small>}
          <Markdown text={row.fence ? `${row.fence}\n${text}` : text} />
        </div>
      );
    }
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
    case "question":
    case "outcome":
    case "note":
      return <NoteView tone={row.tone} text={row.text} detail={row.detail} />;
  }
}

function NoteView({ tone, text, detail }: Note): ReactNode {
  return detail ? (
    <details className="note" data-tone={tone}>
      <summary>{text}</summary>
      <pre>{detail}</pre>
    </details>
  ) : (
    <p className="note" data-tone={tone}>
      {text}
    </p>
  );
}
