import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import type { Card, PendingPrompt } from "../src/console/wire.js";
import { editDraft, sendDraft, useDraft } from "./draft.js";
import { needsDecision } from "./format.js";
import { Problem } from "./notices.js";
import { onFirstClick, useActor } from "./requests.js";

interface Props {
  card: Card;
  pending: PendingPrompt[];
  /** Prompts that failed are still shown, since nothing else has their text. */
  isReadOnly: boolean;
  onSent(): void;
}

export function Composer({ card, pending, isReadOnly, onSent }: Props): ReactNode {
  const { id: session, state, conversation } = card;
  const draft = useDraft(session);
  const { act, error } = useActor();
  const box = useRef<HTMLTextAreaElement>(null);
  const isWorking = state === "busy" || state === "starting";
  const hasBox = !isReadOnly && !needsDecision(card);
  useEffect(() => {
    // On a touch screen, focus would bring up the keyboard.
    if (hasBox && matchMedia("(pointer: fine)").matches) box.current?.focus();
  }, [hasBox]);

  async function send(): Promise<void> {
    if (!(await sendDraft(session, (sent) => act({ type: "prompt", session, conversation, ...sent })))) return;
    onSent();
    box.current?.focus();
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    void send();
  }
  function takeBack({ id, text }: PendingPrompt): void {
    editDraft(session, (old) => [old, text].filter(Boolean).join("\n"));
    void act({ type: "drop", session, prompt: id });
  }

  return (
    <>
      {pending.map((prompt) => (
        <div className="pending" key={prompt.id} data-failed={prompt.error ? "" : undefined}>
          <span className="text">{prompt.text}</span>
          {!prompt.error && <span className="phase">{prompt.phase ?? "waiting"}</span>}
          {prompt.error && hasBox && (
            <button type="button" className="quiet" onClick={onFirstClick(() => takeBack(prompt))}>
              Edit
            </button>
          )}
          <button
            type="button"
            className="quiet"
            onClick={onFirstClick(() => act({ type: "drop", session, prompt: prompt.id }))}
          >
            {prompt.error ? "Dismiss" : "Withdraw"}
          </button>
          <Problem>{prompt.error}</Problem>
        </div>
      ))}
      <Problem>{error}</Problem>
      {hasBox && (
        <div className="composer">
          <textarea
            ref={box}
            aria-label="Prompt"
            rows={1}
            placeholder={isWorking ? "Queue the next prompt" : card.isShell ? "A shell command" : "Write a prompt"}
            value={draft.text}
            onChange={({ target: { value } }) => editDraft(session, () => value)}
            onKeyDown={onKeyDown}
          />
          {isWorking && (
            <button type="button" onClick={onFirstClick(() => act({ type: "cancel", session }))}>
              Cancel turn
            </button>
          )}
          <button
            type="button"
            className="primary"
            title="Enter sends, and Shift+Enter begins a line"
            disabled={draft.text.trim() === ""}
            onClick={send}
          >
            Send
          </button>
        </div>
      )}
    </>
  );
}
