import { lazy, type ReactNode, Suspense, useMemo, useState } from "react";
import "../styles/diff.css";
import { type Line, type NumberedHunk, numberLines, type PatchHunk, SIGNS } from "./hunks.js";

const FIRST_ROWS = 400;
const MORE_ROWS = 2000;

/** How the lines of a diff take comments. */
export interface Annotations {
  onPick(line: Line, button: HTMLElement): void;
  /** What is drawn under a line. */
  under(line: Line): ReactNode;
}

export interface TableProps {
  path: string;
  hunks: NumberedHunk[];
  annotations?: Annotations;
}

/** A diff can still be read if the console went away before the library was fetched. */
function PlainTable({ hunks }: TableProps): ReactNode {
  const texts = hunks.map(({ changes }) => changes.map(({ type, content }) => SIGNS[type] + content).join("\n"));
  return <pre>{texts.join("\n⋯\n")}</pre>;
}

const Table = lazy(() =>
  import("./diff-table.js").then(
    ({ DiffTable }) => ({ default: DiffTable }),
    () => ({ default: PlainTable }),
  ),
);

/** A file's hunks. A long diff is drawn a part at a time. */
export function DiffLines({ hunks, ...rest }: Omit<TableProps, "hunks"> & { hunks: PatchHunk[] }): ReactNode {
  const [rows, setRows] = useState(FIRST_ROWS);
  const { shown, left } = useMemo(() => numberLines(hunks, rows), [hunks, rows]);
  return (
    <Suspense fallback={<p className="diff-note">Drawing the diff…</p>}>
      <Table hunks={shown} {...rest} />
      {left > 0 && (
        <button type="button" className="quiet diff-more" onClick={() => setRows(rows + MORE_ROWS)}>
          Show more ({left.toLocaleString("en")} {left === 1 ? "line" : "lines"} left)
        </button>
      )}
    </Suspense>
  );
}
