import type { ReactNode } from "react";
import type { Note } from "../../src/console/wire.js";

export function NoteView({ tone, text, detail }: Note): ReactNode {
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
