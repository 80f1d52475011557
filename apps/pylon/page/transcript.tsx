import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { ALL_ROWS, PAGE_ROWS, type Row } from "../src/console/wire.js";
import { needEarlier } from "./live.js";
import { RowView } from "./row.js";
import { Layout } from "./transcript/layout.js";
import { useReadingPlace } from "./transcript/reading-place.js";
import { useSelectedRows } from "./transcript/selection.js";

const END_SLACK_PX = 24;
const USUAL_ROW_PX = 40;
/** Earlier rows are asked for this far from the top, so that they are there before the reader is. */
const PREFETCH_PX = 2000;

interface Props {
  rows: readonly Row[];
  hasEarlier: boolean;
  isShell: boolean;
  /** Each prompt that the reader sends brings them back to the end. */
  sentCount: number;
}

/** Draws only the rows in view, and stays at the end until the reader leaves it. */
export function Transcript({ rows, hasEarlier, isShell, sentCount }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const layout = useMemo(() => new Layout(isShell), [isShell]);
  const { entries, missing } = useMemo(() => layout.arrange(rows), [layout, rows]);
  const selected = useSelectedRows(entries);
  /** The list also scrolls by itself as it learns its rows' sizes, so only the user's own input can leave the end. */
  const place = useRef({ follows: true, hasUserInput: false, seeksStart: false, offset: 0 }).current;
  const [isAway, setAway] = useState(false);
  const firstId = entries[0]?.id;
  const drawnFirstId = useRef(firstId);
  // The list keeps its place when rows come before it, which would undo a jump to the start.
  const keepsPlace = drawnFirstId.current !== firstId && !place.seeksStart;

  function toEnd(): void {
    place.follows = true;
    place.seeksStart = false;
    setAway(false);
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: it reads only refs
  useLayoutEffect(() => {
    const box = scroller.current as HTMLElement;
    const observer = new ResizeObserver(() => (place.follows ? toEnd() : setAway(!isAtEnd(box))));
    for (const element of [box, ...box.children]) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the count is only its cue
  useLayoutEffect(toEnd, [sentCount]);

  const readingPlace = useReadingPlace(entries, {
    hasEarlier,
    loadEarlier: () => needEarlier(Math.max(PAGE_ROWS, rows.length)),
    show(index, offset) {
      place.follows = place.hasUserInput = place.seeksStart = false;
      list.current?.scrollToIndex(index, { align: "start", offset });
    },
  });
  function savePlace(): void {
    if (!list.current) return;
    const { scrollOffset, findItemIndex, getItemOffset } = list.current;
    const index = findItemIndex(scrollOffset);
    const id = entries[index]?.id;
    readingPlace.save(id && !place.follows ? { id, offset: scrollOffset - getItemOffset(index) } : undefined);
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: new rows can use up what was asked for
  useEffect(() => {
    if (missing > 0) needEarlier(missing);
  }, [missing, rows]);

  useLayoutEffect(() => {
    drawnFirstId.current = firstId;
    if (place.seeksStart) scroller.current?.scrollTo({ top: 0 });
    place.seeksStart &&= hasEarlier;
  }, [firstId, hasEarlier, place]);
  // Rows that do not fill the box give no scroll event.
  useEffect(() => {
    const { scrollHeight, clientHeight } = scroller.current as HTMLElement;
    if (hasEarlier && scrollHeight <= clientHeight && entries.length * USUAL_ROW_PX <= clientHeight)
      needEarlier(PAGE_ROWS);
  }, [entries, hasEarlier]);

  function onScroll(): void {
    const box = scroller.current as HTMLElement;
    const { scrollTop, scrollHeight, clientHeight } = box;
    if (place.hasUserInput && scrollTop < place.offset && scrollTop + clientHeight < scrollHeight - 1)
      place.follows = false;
    else if (isAtEnd(box)) place.follows ||= place.hasUserInput;
    else if (place.follows) toEnd();
    place.offset = scrollTop;
    setAway(!place.follows && (place.hasUserInput || !isAtEnd(box)));
    if (hasEarlier && !place.follows && scrollTop < PREFETCH_PX) needEarlier(PAGE_ROWS);
  }

  /** A browser's own jump is animated towards a place that moves as the rows on the way are measured. */
  function jump(event: KeyboardEvent): void {
    if (event.key !== "Home" && event.key !== "End") return;
    event.preventDefault();
    place.follows = false;
    if (event.key === "End") toEnd();
    else {
      place.seeksStart = hasEarlier;
      needEarlier(ALL_ROWS);
      scroller.current?.scrollTo({ top: 0 });
    }
  }

  const onUserInput = (): void => {
    place.hasUserInput = true;
    place.seeksStart = false;
  };

  return (
    <div className="transcript">
      <section
        ref={scroller}
        aria-label="Transcript"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
        tabIndex={0}
        onScroll={onScroll}
        onKeyDown={jump}
        onFocus={onUserInput}
        onWheel={onUserInput}
        onPointerDown={onUserInput}
      >
        <Virtualizer
          ref={list}
          data={entries}
          shift={keepsPlace}
          keepMounted={selected}
          itemSize={USUAL_ROW_PX}
          bufferSize={400}
          onScrollEnd={savePlace}
        >
          {(entry) => <RowView key={entry.id} entry={entry} />}
        </Virtualizer>
      </section>
      {isAway && (
        <button type="button" className="latest" onClick={toEnd}>
          ↓ Latest
        </button>
      )}
    </div>
  );
}

function isAtEnd({ scrollTop, scrollHeight, clientHeight }: HTMLElement): boolean {
  return scrollTop + clientHeight >= scrollHeight - END_SLACK_PX;
}
