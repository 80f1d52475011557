import { memo, type NamedExoticComponent, type ReactNode, useEffect } from "react";
import type { Item } from "../src/console/wire.js";
import { needRow, useLive } from "./live.js";
import { Markdown } from "./markdown.js";
import { Tool } from "./tool.js";
import { withoutCodes } from "./words.js";

/** A row that has not come yet is blank, and asks for itself. */
export const Row: NamedExoticComponent<{ index: number; isShell: boolean }> = memo(({ index, isShell }) => {
  const item = useLive((live) => live.items.get(index));
  const isLinked = useLive((live) => live.link === "open");
  useEffect(() => {
    if (isLinked) needRow(index);
  }, [index, isLinked]);
  return (
    <div className="row" data-kind={item?.kind} data-continues={(item && "continues" in item) || undefined}>
      {item && <Content item={item} isShell={isShell} />}
    </div>
  );
});

function Content({ item, isShell }: { item: Item; isShell: boolean }): ReactNode {
  switch (item.kind) {
    case "user":
      return (
        <div className="prompt">
          <div className="text">{[item.text, ...item.attachments].join("\n")}</div>
          {item.phase && <span className="phase">{item.phase}</span>}
        </div>
      );
    case "text":
    case "thought": {
      const text = withoutCodes(item.text);
      if (isShell) return <pre className="output">{text}</pre>;
      return (
        <div className={`markdown ${item.kind}`}>
          {item.kind === "thought" && !item.continues && <small>Thinking</small>}
          <Markdown text={item.fence ? `${item.fence}\n${text}` : text} />
        </div>
      );
    }
    case "tool":
      return <Tool tool={item} />;
    case "plan":
      return (
        <ol className="plan" aria-label="The plan">
          {item.entries.map(({ text, status }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a step is known by nothing but its place
            <li key={index} data-status={status} title={status.replace("_", " ")}>
              {text}
            </li>
          ))}
        </ol>
      );
    case "note":
      return item.detail ? (
        <details className="note" data-tone={item.tone}>
          <summary>{item.text}</summary>
          <pre>{item.detail}</pre>
        </details>
      ) : (
        <p className="note" data-tone={item.tone}>
          {item.text}
        </p>
      );
  }
}
