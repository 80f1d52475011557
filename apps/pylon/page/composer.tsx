import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { Card, PendingPrompt } from "../src/console/wire.js";
import { Problem } from "./notices.js";
import { useActor } from "./requests.js";
import { needsDecision } from "./words.js";

/** The id stays with the text until the console has taken it, through a reload too, so a retry sends nothing twice. */
interface Draft {
  id: string;
  text: string;
}

function useDraft(session: string): [Draft, (edit: (draft: Draft) => string) => void] {
  const key = `draft:${session}`;
  const [draft, setDraft] = useState<Draft>(
    () => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? { id: "", text: "" },
  );
  useEffect(() => {
    try {
      sessionStorage.setItem(key, JSON.stringify(draft));
    } catch {
      // It is too large to keep, and an older one must not come back in its place.
      sessionStorage.removeItem(key);
    }
  }, [key, draft]);
  return [
    draft,
    (edit) => setDraft((old) => (edit(old) === old.text ? old : { id: crypto.randomUUID(), text: edit(old) })),
  ];
}

export function Composer({ card, pending }: { card: Card; pending: PendingPrompt[] }): ReactNode {
  const { id: session, state } = card;
  const [draft, edit] = useDraft(session);
  const { act, error } = useActor();
  const box = useRef<HTMLTextAreaElement>(null);
  const isWorking = state === "busy" || state === "starting";
  useEffect(() => {
    // On a touch screen, focus would bring up the keyboard.
    if (matchMedia("(pointer: fine)").matches) box.current?.focus();
  }, []);

  async function send(): Promise<void> {
    if (draft.text.trim() === "" || !(await act({ type: "prompt", session, ...draft }))) return;
    edit(({ text }) => (text.startsWith(draft.text) ? text.slice(draft.text.length) : text));
    box.current?.focus();
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    void send();
  }
  function takeBack({ id, text }: PendingPrompt): void {
    edit((old) => [old.text, text].filter(Boolean).join("\n"));
    void act({ type: "drop", session, prompt: id });
  }

  return (
    <>
      {pending.map((prompt) => (
        <div className="pending" key={prompt.id}>
          <span className="text">{prompt.text}</span>
          {!prompt.error && <span className="phase">{prompt.phase ?? "waiting"}</span>}
          {prompt.error && (
            <button type="button" className="quiet" onClick={() => takeBack(prompt)}>
              Edit
            </button>
          )}
          <button type="button" className="quiet" onClick={() => act({ type: "drop", session, prompt: prompt.id })}>
            {prompt.error ? "Dismiss" : "Withdraw"}
          </button>
          <Problem>{prompt.error}</Problem>
        </div>
      ))}
      <Problem>{error}</Problem>
      {!needsDecision(card) && (
        <div className="composer">
          <textarea
            ref={box}
            aria-label="Prompt"
            rows={1}
            placeholder={isWorking ? "Queue the next prompt" : card.isShell ? "A shell command" : "Write a prompt"}
            value={draft.text}
            onChange={({ target: { value } }) => edit(() => value)}
            onKeyDown={onKeyDown}
          />
          {isWorking && (
            <button type="button" onClick={() => act({ type: "cancel", session })}>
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
