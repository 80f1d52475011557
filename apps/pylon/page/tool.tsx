import { memo, type NamedExoticComponent, type ReactNode, useState } from "react";
import type { ToolView } from "../src/console/wire.js";
import { FileDiff } from "./diff/file-diff.js";
import { terminalText } from "./transcript/terminal-text.js";

export const Tool: NamedExoticComponent<{ tool: ToolView }> = memo(({ tool }) => {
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
});

/** What the title does not say. The raw input mostly repeats a command or a diff, so beside those it is folded. */
export function ToolBody({ tool: { title, command, paths, diffs, output, input } }: { tool: ToolView }): ReactNode {
  const otherPaths = paths.filter((path) => !diffs.some((diff) => diff.path === path));
  const rawInput = <pre className="muted">{input}</pre>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
    <div className="body" tabIndex={0}>
      {command && command !== title && <pre className="command">{command}</pre>}
      {otherPaths.length > 0 && <pre className="paths">{otherPaths.join("\n")}</pre>}
      {diffs.map(({ path, texts }, index) =>
        texts ? (
          // biome-ignore lint/suspicious/noArrayIndexKey: one file can have several diffs
          <FileDiff key={index} path={path} oldText={texts[0]} newText={texts[1]} />
        ) : (
          // biome-ignore lint/suspicious/noArrayIndexKey: one file can have several diffs
          <pre key={index}>The change to {path} is too large to show. It is in the log.</pre>
        ),
      )}
      {output && <pre className="result">{terminalText(output)}</pre>}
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
