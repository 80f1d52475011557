import { memo, type NamedExoticComponent, type ReactNode, useState } from "react";
import type { ToolView } from "../src/console/wire.js";
import { FileDiff } from "./diff/file-diff.js";
import { useLive } from "./live.js";
import { terminalText } from "./transcript/terminal-text.js";

export const Tool: NamedExoticComponent<{ tool: ToolView }> = memo(({ tool }) => {
  const { command, paths, diffs, output, input, exitCode, signal } = tool;
  const [chosen, setChosen] = useState<boolean>();
  // An open question shows the same, where it can be answered.
  const isInDock = useLive((live) => live.room?.questions.some((each) => each.tool?.toolCallId === tool.toolCallId));
  const isOpen = chosen ?? (!isInDock && (diffs.length > 0 || command !== undefined || exitCode !== undefined));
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

/** Claude gives the plan that it wants approved only in its input, where it would be one line of JSON. */
function planOf(input: string): string | undefined {
  try {
    const { plan } = JSON.parse(input);
    return typeof plan === "string" ? plan : undefined;
  } catch {
    // The input was cut, or is no object.
    return undefined;
  }
}

/** What the title does not say. The raw input mostly repeats a command or a diff, so beside those it is folded. */
export function ToolBody({ tool }: { tool: ToolView }): ReactNode {
  const { kind, title, command, paths, diffs, output, input } = tool;
  const plan = kind === "switch_mode" && !output ? planOf(input) : undefined;
  const isFolded = Boolean(command || plan) || diffs.length > 0;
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
      {plan && <pre className="result">{plan}</pre>}
      {input && !isFolded && rawInput}
      {input && isFolded && (
        <details>
          <summary>Input</summary>
          {rawInput}
        </details>
      )}
    </div>
  );
}
