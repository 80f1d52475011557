import { type ReactNode, useId, useState } from "react";
import { flushSync } from "react-dom";
import type { Changes, ReviewFile } from "../../src/console/review/changes.js";
import { visible } from "../diff/hunks.js";
import { Empty, Problem } from "../notices.js";
import { FileSection, type Scope, TONES } from "./file-section.js";
import { count, LineCounts, PathList } from "./words.js";

const FILES_AT_A_TIME = 200;
/** Files begin unfolded until about this many lines are drawn. */
const OPEN_ROWS = 2500;
const ROWS_OF_A_FILE = { least: 20, most: 400 };

function openAtFirst(files: ReviewFile[]): Set<string> {
  const keys = new Set<string>();
  let room = OPEN_ROWS;
  for (const { key, patch, status } of files) {
    if (room <= 0) break;
    if (!patch || status === "deleted") continue;
    keys.add(key);
    room -= Math.max(ROWS_OF_A_FILE.least, patch.text.split("\n", ROWS_OF_A_FILE.most).length);
  }
  return keys;
}

export function ChangedFiles({ changes, ...scope }: Scope & { changes: Changes }): ReactNode {
  const prefix = useId();
  const [limit, setLimit] = useState(FILES_AT_A_TIME);
  const [chosen, setChosen] = useState<ReadonlyMap<string, boolean>>(new Map());
  const files = changes.files.slice(0, limit);
  const unfolded = openAtFirst(files);
  const isOpen = (key: string): boolean => chosen.get(key) ?? unfolded.has(key);
  const choose = (key: string, open: boolean): void => setChosen(new Map(chosen).set(key, open));
  function goTo(key: string, index: number): void {
    flushSync(() => choose(key, true));
    const section = document.getElementById(prefix + index);
    section?.querySelector("button")?.focus({ preventScroll: true });
    section?.scrollIntoView();
  }
  const left = changes.totalFiles - files.length;

  return (
    <div className="changed-files">
      <Caveats changes={changes} />
      {files.length === 0 ? (
        <Empty title="No files changed">
          {!scope.turn && <p>What the agent changes shows up here. What was undone is left out.</p>}
        </Empty>
      ) : (
        <>
          <ul className="file-list" aria-label="Changed files">
            {files.map((file, index) => (
              <li key={file.key}>
                <button type="button" title={visible(file.path)} onClick={() => goTo(file.key, index)}>
                  <span className="letter" data-tone={TONES[file.status]} role="img" aria-label={file.status}>
                    {file.status[0]?.toUpperCase()}
                  </span>
                  <FileName path={file.path} />
                  {!file.binary && <LineCounts {...file} />}
                </button>
              </li>
            ))}
          </ul>
          <div className="file-diffs">
            {scope.comments && <small>Choose a line's number to comment on it.</small>}
            {files.map((file, index) => (
              <FileSection
                key={file.key}
                id={prefix + index}
                file={file}
                isOpen={isOpen(file.key)}
                onToggle={() => choose(file.key, !isOpen(file.key))}
                {...scope}
              />
            ))}
            {limit < changes.files.length ? (
              <button type="button" onClick={() => setLimit(limit + FILES_AT_A_TIME)}>
                Show more ({count(left, "file")} left)
              </button>
            ) : (
              left > 0 && <p className="muted">Not listed: {count(left, "more file")}.</p>
            )}
          </div>
        </>
      )}
    </div>
  );
}

/** The name comes before its directory, which is what a narrow list cuts short. */
function FileName({ path }: { path: string }): ReactNode {
  const start = path.lastIndexOf("/") + 1;
  return (
    <span className="clip">
      {visible(path.slice(start))} {start > 0 && <small>{visible(path.slice(0, start - 1))}</small>}
    </span>
  );
}

function Caveats({ changes }: { changes: Changes }): ReactNode {
  const { running, shared, madeCommits, unknownTurns, skipped, totalSkipped, problem } = changes;
  const named = unknownTurns.slice(0, 20).join(", ") + (unknownTurns.length > 20 ? " and others" : "");
  return (
    <div className="caveats">
      <Problem>{problem}</Problem>
      {running && <p>A turn is still running. These are its changes so far.</p>}
      {shared && <p>Another session worked in this tree meanwhile, so some of these changes may be that one's.</p>}
      {madeCommits && <p>Commits were made.</p>}
      {named && (
        <p>{`Left out, as the changes are unknown: ${unknownTurns.length > 1 ? "turns" : "turn"} ${named}.`}</p>
      )}
      {totalSkipped > 0 && (
        <details>
          <summary>Skipped as too large or unreadable: {count(totalSkipped, "file")}</summary>
          <PathList paths={skipped} total={totalSkipped} />
        </details>
      )}
    </div>
  );
}
