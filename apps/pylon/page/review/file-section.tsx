import { parsePatch } from "diff";
import { type ReactNode, useCallback, useMemo, useRef } from "react";
import { flushSync } from "react-dom";
import type { FilePatch, ReviewFile } from "../../src/console/review/changes.js";
import { DiffLines } from "../diff/diff-lines.js";
import { type Line, visible } from "../diff/hunks.js";
import { Problem } from "../notices.js";
import { useQuery } from "../requests.js";
import { CommentEditor } from "./comment-editor.js";
import { anchorOf, type Comments } from "./comments.js";
import { LineCounts } from "./words.js";

const KINDS: Record<string, string> = { 100644: "a plain file", 100755: "executable", 120000: "a symbolic link" };
export const TONES = { added: "good", deleted: "bad", renamed: "blue", modified: undefined } as const;

export interface Scope {
  session: string;
  turn?: number;
  /** Absent where no agent could read them. */
  comments?: Comments;
}

interface Props extends Scope {
  id: string;
  file: ReviewFile;
  isOpen: boolean;
  onToggle(): void;
}

export function FileSection({ id, file, isOpen, onToggle, ...scope }: Props): ReactNode {
  const { session, turn } = scope;
  // Each reading of the changes gives a new `file`, which is a reason to read its patch again.
  const wanted = isOpen && !file.patch && !file.binary;
  const { result, error } = useQuery(wanted ? { type: "file_patch", session, turn, key: file.key } : undefined, file);
  const patch = file.patch ?? result;
  return (
    <article className="changed-file" id={id}>
      <h3>
        <button type="button" aria-expanded={isOpen} onClick={onToggle}>
          <span className="path">
            {file.oldPath !== undefined && `${visible(file.oldPath)} → `}
            {visible(file.path)}
          </span>
          {file.status !== "modified" && (
            <span className="chip" data-tone={TONES[file.status]}>
              {file.status}
            </span>
          )}
          {file.binary ? <span className="chip">binary</span> : <LineCounts {...file} />}
        </button>
      </h3>
      {isOpen && (
        <>
          {notesOf(file, patch).map((note) => (
            <p className="diff-note" key={note}>
              {note}
            </p>
          ))}
          {wanted && !patch && !error && <p className="diff-note">Reading the diff…</p>}
          <Problem>{error}</Problem>
          {patch?.text && <Lines path={file.path} text={patch.text} {...scope} />}
        </>
      )}
    </article>
  );
}

function notesOf({ status, binary }: ReviewFile, patch: FilePatch | undefined): string[] {
  const notes: string[] = [];
  const [was, is] = [patch?.oldMode, patch?.newMode].map((mode) => mode && (KINDS[mode] ?? `of mode ${mode}`));
  if (was && is) notes.push(`It was ${was}, and is now ${is}.`);
  else if (is && patch?.newMode !== "100644") notes.push(`It is ${is}.`);
  if (binary) notes.push("A binary file has no lines to show.");
  else if (patch?.isUtf8 === false) notes.push("The text is not UTF-8. Bytes past ASCII are shown in hexadecimal.");
  else if (patch?.text === "" && notes.length === 0) {
    const why = { renamed: "Only its name changed.", modified: "Only its permissions changed." };
    notes.push(status === "added" || status === "deleted" ? "The file is empty." : why[status]);
  }
  return notes;
}

function backToLine(editor: HTMLElement): void {
  editor.closest("tr")?.previousElementSibling?.querySelector("button")?.focus();
}

function Lines({ path, text, turn, comments }: Scope & { path: string; text: string }): ReactNode {
  const hunks = useMemo(() => parsePatch(text).flatMap((each) => each.hunks), [text]);
  // A new `onPick` would draw every line again at each key that is typed.
  const latest = useRef(comments);
  latest.current = comments;
  const onPick = useCallback(
    (line: Line, button: HTMLElement): void => {
      const anchor = anchorOf(path, line);
      if (!latest.current?.at(anchor)) flushSync(() => latest.current?.put({ ...anchor, turn, body: "" }));
      button.closest("tr")?.nextElementSibling?.querySelector("textarea")?.focus();
    },
    [path, turn],
  );
  const hasComments = comments?.all.some((each) => each.path === path);
  function under(line: Line): ReactNode {
    const comment = hasComments && comments?.at(anchorOf(path, line));
    return comment && comments && <CommentEditor comment={comment} comments={comments} onLeave={backToLine} />;
  }
  return <DiffLines path={path} hunks={hunks} annotations={comments && { onPick, under }} />;
}
