import { structuredPatch } from "diff";
import { type ReactNode, useMemo, useState } from "react";
import type { ToolContent, ToolItem } from "../src/console/wire.js";
import { withoutCodes } from "./words.js";

const DIFF_TIMEOUT_MS = 200;
const FIRST_DIFF_LINES = 200;

export function Tool({ tool }: { tool: ToolItem }): ReactNode {
  const [chosen, setChosen] = useState<boolean>();
  const isOpen = chosen ?? tool.content.some(({ type }) => type === "diff");
  const heading = (
    <>
      <span className="kind">{tool.toolKind === "other" ? "tool" : tool.toolKind}</span>
      <span className="title">{tool.title}</span>
      <span className="state" data-state={tool.status}>
        {tool.status.replace("_", " ")}
      </span>
    </>
  );
  if (tool.input === "" && tool.content.length === 0)
    return (
      <div className="tool">
        <div className="head">{heading}</div>
      </div>
    );
  return (
    <div className="tool">
      <button type="button" className="head" aria-expanded={isOpen} onClick={() => setChosen(!isOpen)}>
        {heading}
      </button>
      {isOpen && <ToolBody tool={tool} />}
    </div>
  );
}

export function ToolBody({ tool: { input, content } }: { tool: ToolItem }): ReactNode {
  const parts = content.map((part, index) =>
    // biome-ignore lint/suspicious/noArrayIndexKey: a part is known by nothing but its place
    part.type === "diff" ? <Diff key={index} {...part} /> : <pre key={index}>{withoutCodes(part.text)}</pre>,
  );
  return (
    <div className="body">
      {parts}
      {input && <pre className="muted">{input}</pre>}
    </div>
  );
}

function Diff({ path, oldText, newText }: Extract<ToolContent, { type: "diff" }>): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const lines = useMemo(() => {
    const patch = structuredPatch("", "", oldText, newText, "", "", { context: 3, timeout: DIFF_TIMEOUT_MS });
    const marked = (sign: string, text: string): string[] => text.split("\n").map((line) => sign + line);
    return patch
      ? patch.hunks.flatMap((hunk, index) => [
          ...(index > 0 ? ["⋯"] : []),
          ...hunk.lines.filter((line) => !line.startsWith("\\")),
        ])
      : [...marked("-", oldText), ...marked("+", newText)];
  }, [oldText, newText]);
  const shown = isWhole ? lines : lines.slice(0, FIRST_DIFF_LINES);
  return (
    <figure className="diff">
      <figcaption>{path}</figcaption>
      <pre>
        {shown.map((line, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat
          <span key={index} data-sign={line[0]}>{`${line}\n`}</span>
        ))}
      </pre>
      {shown.length < lines.length && (
        <button type="button" className="quiet" onClick={() => setWhole(true)}>
          Show all {lines.length} lines
        </button>
      )}
    </figure>
  );
}
