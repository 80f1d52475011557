import { type ReactNode, useState } from "react";
import type { Card } from "../../src/console/wire.js";
import { Confirm } from "../confirm.js";
import { visible } from "../diff/hunks.js";
import { Problem } from "../notices.js";
import { useActor } from "../requests.js";
import { CommentEditor } from "./comment-editor.js";
import { type Comments, keyOf, labelOf, promptOf } from "./comments.js";
import { count } from "./words.js";

interface Props {
  card: Card;
  comments: Comments;
  onSent(words: string): void;
}

/** It shows every comment before sending, also those whose lines are in another turn or have changed since. */
export function SendComments({ card, comments, onSent }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { act, isBusy, error } = useActor();
  const written = comments.all.filter(({ body }) => body.trim() !== "");
  const amount = count(written.length, "comment");

  async function send(): Promise<void> {
    const { id: session, conversation } = card;
    if (!(await act({ type: "prompt", id: comments.id, session, conversation, text: promptOf(written) }))) return;
    comments.remove(comments.all);
    setOpen(false);
    onSent(`Sent ${amount} to the agent.`);
  }

  return (
    <>
      {written.length > 0 && (
        <button type="button" className="primary" onClick={() => setOpen(true)}>
          Send {amount}…
        </button>
      )}
      {isOpen && (
        <Confirm
          title={`Send ${amount} as one prompt?`}
          action="Send"
          disabled={isBusy || written.length === 0}
          onConfirm={send}
          onCancel={() => setOpen(false)}
        >
          {comments.all.map((comment) => (
            <div className="comment-summary" key={keyOf(comment)}>
              <small>{labelOf(comment)}</small>
              <pre>{visible(comment.quote)}</pre>
              <CommentEditor comment={comment} comments={comments} />
            </div>
          ))}
          {card.state === "busy" && <p className="muted">The prompt will wait for the turn that is running.</p>}
          <Problem>{error && `${error} Your comments are kept.`}</Problem>
        </Confirm>
      )}
    </>
  );
}
