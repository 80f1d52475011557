import { Fragment, type KeyboardEvent, type ReactNode, useCallback, useMemo } from "react";
import { Decoration, Diff, type GutterOptions, getChangeKey, Hunk } from "react-diff-view";
import type { TableProps } from "./diff-lines.js";
import { highlight } from "./highlight.js";
import { type Line, placeOf } from "./hunks.js";

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20 };

/** A file is one stop for Tab, and arrows move among its lines. */
function moveFocus(event: KeyboardEvent<HTMLButtonElement>): void {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...(event.currentTarget.closest("table")?.querySelectorAll<HTMLElement>(".diff-pick") ?? [])];
  buttons[Math.max(0, Math.min(buttons.length - 1, buttons.indexOf(event.currentTarget) + step))]?.focus();
}

export function DiffTable({ path, hunks, annotations }: TableProps): ReactNode {
  const tokens = useMemo(() => highlight(path, hunks), [path, hunks]);
  const onPick = annotations?.onPick;
  const renderGutter = useCallback(
    ({ change, side, renderDefault }: GutterOptions): ReactNode => {
      const place = placeOf(change);
      if (!onPick || side !== place.side) return renderDefault();
      return (
        <button
          type="button"
          className="diff-pick"
          aria-label={`Comment on ${side === "old" ? "removed " : ""}line ${place.number}`}
          tabIndex={change === hunks[0]?.changes[0] ? 0 : -1}
          onClick={({ currentTarget }) => onPick(change as Line, currentTarget)}
          onKeyDown={moveFocus}
        >
          {place.number}
        </button>
      );
    },
    [onPick, hunks],
  );
  const widgets: Record<string, ReactNode> = {};
  for (const line of hunks.flatMap(({ changes }) => changes)) {
    const under = annotations?.under(line);
    if (!under && !line.lacksNewline) continue;
    widgets[getChangeKey(line)] = (
      <>
        {line.lacksNewline && <p className="diff-note">No newline at the end of the file</p>}
        {under}
      </>
    );
  }
  const last = hunks.at(-1);
  const digits = last ? String(Math.max(last.oldStart + last.oldLines, last.newStart + last.newLines)).length : 0;
  return (
    <Diff
      viewType="unified"
      diffType="modify"
      className={digits > 5 ? "diff-widest" : digits > 3 ? "diff-wide" : undefined}
      {...{ hunks, tokens, widgets, renderGutter }}
    >
      {() =>
        hunks.map((hunk, index) => {
          const before = hunks[index - 1];
          const gap = hunk.newStart - (before ? before.newStart + before.newLines : 1);
          return (
            <Fragment key={`${hunk.oldStart} ${hunk.newStart} ${hunk.changes[0]?.type}`}>
              {gap > 0 && (
                <Decoration>
                  <span>{`⋯ ${gap} unchanged ${gap === 1 ? "line" : "lines"}`}</span>
                </Decoration>
              )}
              <Hunk hunk={hunk} />
            </Fragment>
          );
        })
      }
    </Diff>
  );
}
