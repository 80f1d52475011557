import { type ReactNode, useId, useState } from "react";
import type { Card, DaemonState } from "../src/console/wire.js";
import { Confirm } from "./confirm.js";
import { titleOf } from "./format.js";
import { Problem } from "./notices.js";
import { useActor, useQuery } from "./requests.js";
import { hrefOf } from "./route.js";

interface Props {
  card: Card;
  daemon: DaemonState;
}
type DialogProps = Props & { onClose(): void };

const DIALOGS = { Park, Close, Remove };

/** The menu of what ends a session's agent, or the session. Each one says first what it will do. */
export function SessionActions({ card, daemon }: Props): ReactNode {
  const id = useId();
  const [asked, setAsked] = useState<keyof typeof DIALOGS>();
  const hasControl = daemon.features.includes("control");
  const items = [
    hasControl && card.state === "idle" && card.canRestore && ("Park" as const),
    card.state !== "closed" && ("Close" as const),
    hasControl && ("Remove" as const),
  ].filter((item) => item !== false);
  const Dialog = asked && DIALOGS[asked];
  function ask(item: keyof typeof DIALOGS): void {
    // Focus goes back to the menu's button, where the dialog will leave it.
    document.getElementById(id)?.hidePopover();
    setAsked(item);
  }
  return (
    <>
      {items.length > 0 && (
        <button type="button" className="quiet more" aria-label="More actions" popoverTarget={id}>
          ⋯
        </button>
      )}
      <div id={id} className="session-menu" popover="auto">
        {items.map((item) => (
          <button key={item} type="button" className="quiet" aria-haspopup="dialog" onClick={() => ask(item)}>
            {item}
          </button>
        ))}
      </div>
      {Dialog && <Dialog card={card} daemon={daemon} onClose={() => setAsked(undefined)} />}
    </>
  );
}

function isWorking({ state }: Card): boolean {
  return state === "busy" || state === "starting";
}

function Park({ card, onClose }: DialogProps): ReactNode {
  const { act, isBusy, error } = useActor();
  return (
    <Confirm
      title={`Park ${titleOf(card)}?`}
      action="Park session"
      disabled={isBusy}
      onConfirm={async () => (await act({ type: "park", session: card.id })) && onClose()}
      onCancel={onClose}
    >
      <p>
        Its agent is stopped, which can end commands that it runs in the background. The next prompt restores the
        conversation.
      </p>
      <Problem>{error}</Problem>
    </Confirm>
  );
}

function Close({ card, daemon, onClose }: DialogProps): ReactNode {
  const { act, isBusy, error } = useActor();
  return (
    <Confirm
      title={`Close ${titleOf(card)}?`}
      action="Close session"
      danger
      disabled={isBusy}
      onConfirm={async () => (await act({ type: "close", session: card.id })) && onClose()}
      onCancel={onClose}
    >
      <p>
        Its agent is ended{isWorking(card) && " in the middle of its turn"}, and it takes no more prompts. Its
        transcript {daemon.hasLog ? "stays" : "can no longer be shown"}.
        {card.worktree && card.worktree.state !== "removed" && " Its worktree is kept."}
      </p>
      <Problem>{error}</Problem>
    </Confirm>
  );
}

function Remove({ card, onClose }: DialogProps): ReactNode {
  const { id: session, state, worktree } = card;
  const { act, isBusy, error } = useActor();
  const { result, error: unread } = useQuery({ type: "removal", session });
  // A turn that begins while the dialog is open was not what the user read about.
  const [endsWork] = useState(isWorking(card));
  async function remove(): Promise<void> {
    const from = location.hash;
    if ((await act({ type: "remove", session, endsWork })) && location.hash === from)
      location.hash = hrefOf({ view: "home" });
  }
  return (
    <Confirm
      title={`Remove ${titleOf(card)}?`}
      action="Remove session"
      danger
      disabled={isBusy || !result || result.obstacle !== undefined}
      onConfirm={remove}
      onCancel={onClose}
    >
      {result?.obstacle ? (
        <p>It cannot be removed yet. {result.obstacle.reason}</p>
      ) : (
        <>
          {(endsWork || state === "idle") && <p>Its agent is ended{endsWork && " in the middle of its turn"}.</p>}
          <p>Its transcript is deleted for good, and its turns can no longer be undone.</p>
          <p>
            {worktree && worktree.state !== "removed"
              ? `Its worktree and the branch ${worktree.branch} are deleted, if all of their work is merged.`
              : "The files in its directory stay as they are."}
          </p>
        </>
      )}
      <Problem>{error ?? unread}</Problem>
    </Confirm>
  );
}
