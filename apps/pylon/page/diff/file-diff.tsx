import { structuredPatch } from "diff";
import { type ReactNode, useMemo } from "react";
import { DiffLines } from "./diff-lines.js";
import { type PatchHunk, visible } from "./hunks.js";

const COMPARE_TIMEOUT_MS = 500;

/** The change from one text to another, under the file's name. */
export function FileDiff({ path, oldText, newText }: { path: string; oldText: string; newText: string }): ReactNode {
  const { hunks, isCompared } = useMemo(() => {
    const [before, after] = withEndings(oldText, newText);
    const patch = structuredPatch("", "", before, after, "", "", { context: 3, timeout: COMPARE_TIMEOUT_MS });
    return { hunks: patch?.hunks ?? [replacement(before, after)], isCompared: patch !== undefined };
  }, [oldText, newText]);
  return (
    <figure className="file-diff">
      <figcaption>{visible(path)}</figcaption>
      {!isCompared && <p className="diff-note">The texts differ too much to compare, so each is shown whole.</p>}
      {hunks.length === 0 ? (
        <p className="diff-note">{newText === "" ? "The file is empty." : "The text is the same."}</p>
      ) : (
        <DiffLines path={path} hunks={hunks} />
      )}
    </figure>
  );
}

/** An edit often gives only a fragment of its file, so a last newline that neither text has is no news. */
function withEndings(oldText: string, newText: string): [string, string] {
  if (oldText.endsWith("\n") || newText.endsWith("\n")) return [oldText, newText];
  return [oldText && `${oldText}\n`, newText && `${newText}\n`];
}

function replacement(oldText: string, newText: string): PatchHunk {
  function marked(sign: string, text: string): string[] {
    const lines = text.split("\n").map((line) => sign + line);
    return lines.at(-1) === sign ? lines.slice(0, -1) : [...lines, "\\"];
  }
  return { oldStart: 1, newStart: 1, lines: [...marked("-", oldText), ...marked("+", newText)] };
}
