import type { KeyboardEvent, ReactNode } from "react";
import { type Comment, type Comments, labelOf } from "./comments.js";

interface Props {
  comment: Comment;
  comments: Comments;
  /** The user is done with it, and focus should go back to where they came from. */
  onLeave?(editor: HTMLElement): void;
}

export function CommentEditor({ comment, comments, onLeave }: Props): ReactNode {
  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const isDone = event.key === "Escape" || (event.key === "Enter" && (event.ctrlKey || event.metaKey));
    if (!onLeave || !isDone || event.nativeEvent.isComposing) return;
    event.preventDefault();
    onLeave(event.currentTarget);
    if (comment.body.trim() === "") comments.remove([comment]);
  }
  return (
    <div className="comment">
      <textarea
        aria-label={`Comment on ${labelOf(comment)}`}
        placeholder="What should change here?"
        rows={2}
        value={comment.body}
        onChange={({ target }) => comments.put({ ...comment, body: target.value })}
        onKeyDown={onKeyDown}
      />
      <button
        type="button"
        className="quiet small"
        aria-label={`Delete the comment on ${labelOf(comment)}`}
        onClick={({ currentTarget }) => {
          onLeave?.(currentTarget);
          comments.remove([comment]);
        }}
      >
        Delete
      </button>
    </div>
  );
}
