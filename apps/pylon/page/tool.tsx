import { structuredPatch } from "diff";
import { type ReactNode, useMemo, useState } from "react";
import type { ToolView } from "../src/console/wire.js";
import { stripAnsi } from "./format.js";

const DIFF_TIMEOUT_MS = 200;
const FIRST_DIFF_LINES = 200;

export function Tool({ tool }: { tool: ToolView }): ReactNode {
  const { command, paths, diffs, output, input, exitCode, signal } = tool;
  const [chosen, setChosen] = useState<boolean>();
  const isOpen = chosen ?? (diffs.length > 0 || command !== undefined || exitCode !== undefined);
  const heading = (
    <>
      <span className="kind">{tool.kind === "other" ? "tool" : tool.kind}</span>
      <span className="title">{tool.title}</span>
      {(signal || exitCode !== undefined) && <span className="exit">{signal || `exit ${exitCode}`}</span>}
      <span className="state" data-state={tool.status}>
        {tool.status.replace("_", " ")}
      </span>
    </>
  );
  if (!command && !input && !output && paths.length + diffs.length === 0)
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

/** What the title does not say. The raw input mostly repeats a command or a diff, so beside those it is folded. */
export function ToolBody({ tool: { title, command, paths, diffs, output, input } }: { tool: ToolView }): ReactNode {
  const otherPaths = paths.filter((path) => !diffs.some((diff) => diff.path === path));
  const rawInput = <pre className="muted">{input}</pre>;
  return (
    <div className="body">
      {command && command !== title && <pre className="command">{command}</pre>}
      {otherPaths.length > 0 && <pre className="paths">{otherPaths.join("\n")}</pre>}
      {diffs.map(({ path, texts }, index) =>
        texts ? (
          // biome-ignore lint/suspicious/noArrayIndexKey: one file can have several diffs
          <Diff key={index} path={path} oldText={texts[0]} newText={texts[1]} />
        ) : (
          // biome-ignore lint/suspicious/noArrayIndexKey: one file can have several diffs
          <pre key={index}>The change to {path} is too large to show. It is in the log.</pre>
        ),
      )}
      {output && <pre className="result">{stripAnsi(output)}</pre>}
      {input && !command && diffs.length === 0 && rawInput}
      {input && (command || diffs.length > 0) && (
        <details>
          <summary>Input</summary>
          {rawInput}
        </details>
      )}
    </div>
  );
}

function Diff({ path, oldText, newText }: { path: string; oldText: string; newText: string }): ReactNode {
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
