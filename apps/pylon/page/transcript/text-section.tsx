import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { TextRow } from "../../src/console/wire.js";
import { stripAnsi } from "../format.js";
import { Markdown } from "../markdown.js";
import type { TextPart } from "./layout.js";
import { definitionsFor } from "./sections.js";
import { terminalText } from "./terminal-text.js";

/** A section that grows is drawn again no faster than this, so a long one takes no more of the page's time. */
const DRAWN_CHARS_PER_MS = 100;
const UNPACED_CHARS = 2000;

export function TextSection({ row, part }: { row: TextRow; part: TextPart }): ReactNode {
  const { section, definitions, isOnly } = part;
  const source = usePaced(section.text);
  const isMarkdown = definitions !== undefined;
  const text = useMemo(() => (isMarkdown ? stripAnsi(source) : terminalText(source)), [source, isMarkdown]);
  if (!definitions) return <pre className="output">{text}</pre>;
  const heading = row.kind === "thought" ? "Thinking" : row.label;
  return (
    <div className={`markdown ${row.kind}`}>
      {heading && section.piece === 0 && <small>{heading}</small>}
      {row.label === "set-up" ? (
        <pre>{terminalText(source)}</pre>
      ) : (
        <Markdown
          text={text}
          definitions={isOnly ? "" : definitionsFor(text, definitions)}
          firstCode={section.cutCode[0]}
          lastCode={section.cutCode[1]}
        />
      )}
    </div>
  );
}

function usePaced(text: string): string {
  const [shown, setShown] = useState(text);
  const shownAt = useRef(0);
  useEffect(() => {
    const wait = shownAt.current + text.length / DRAWN_CHARS_PER_MS - performance.now();
    const show = (): void => {
      shownAt.current = performance.now();
      setShown(text);
    };
    if (wait <= 0) return show();
    const timer = setTimeout(show, wait);
    return () => clearTimeout(timer);
  }, [text]);
  // Text that has moved to the next section must not be seen twice.
  return text.length < UNPACED_CHARS || text.length < shown.length ? text : shown;
}
