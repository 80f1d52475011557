import { type KeyboardEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { Row } from "./row.js";

const END_SLACK_PX = 24;
const USUAL_ROW_PX = 40;

interface Props {
  count: number;
  isShell: boolean;
  /** Each prompt that the reader sends brings them back to the end. */
  sentCount: number;
}

/** Draws only the rows in view, and stays at the end until the reader leaves it. */
export function Transcript({ count, isShell, sentCount }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  /** The list also scrolls by itself as it learns its rows' sizes, so only a reader who steers can leave the end. */
  const place = useRef({ follows: true, isSteered: false, offset: 0 }).current;
  const [isAway, setAway] = useState(false);
  const rows = useMemo(() => ({ length: count }), [count]);

  function toEnd(): void {
    place.follows = true;
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: it reads only refs
  useLayoutEffect(() => {
    const box = scroller.current as HTMLElement;
    const observer = new ResizeObserver(() => place.follows && toEnd());
    for (const element of [box, ...box.children]) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the count is only its cue
  useLayoutEffect(toEnd, [sentCount]);

  function onScroll(): void {
    const { scrollTop, scrollHeight, clientHeight } = scroller.current as HTMLElement;
    const isAtEnd = scrollTop + clientHeight >= scrollHeight - END_SLACK_PX;
    if (place.isSteered && scrollTop < place.offset && scrollTop + clientHeight < scrollHeight - 1)
      place.follows = false;
    else if (isAtEnd) place.follows = true;
    else if (place.follows) toEnd();
    place.offset = scrollTop;
    setAway(!place.follows);
  }

  /** A browser's own jump is animated towards a place that moves as the rows on the way are measured. */
  function jump(event: KeyboardEvent): void {
    if (event.key !== "Home" && event.key !== "End") return;
    event.preventDefault();
    place.follows = false;
    if (event.key === "End") toEnd();
    else list.current?.scrollToIndex(0);
  }

  const steer = (): void => {
    place.isSteered = true;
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
        onFocus={steer}
        onWheel={steer}
        onPointerDown={steer}
      >
        <Virtualizer ref={list} data={rows} itemSize={USUAL_ROW_PX} bufferSize={400}>
          {(_, index) => <Row key={index} index={index} isShell={isShell} />}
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
