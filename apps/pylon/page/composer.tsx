import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import type { Card, Feature } from "../src/console/wire.js";
import { AttachmentList } from "./attachment-list.js";
import { attach, type Draft, detach, editDraft, isBlank, sendDraft, useDraft } from "./draft.js";
import { useFileDrop } from "./file-drop.js";
import { Problem } from "./notices.js";
import { onFirstClick, useActor } from "./requests.js";
import { SessionSettings } from "./settings/session-settings.js";
import { useSlashCommands } from "./slash-commands.js";

interface Props {
  card: Card;
  features: Feature[];
  takesFocus: boolean;
  onSent(): void;
}

/** On a touch screen, focus would bring up the keyboard. */
export function focusPromptBox(): void {
  if (matchMedia("(pointer: fine)").matches) document.querySelector<HTMLElement>(".composer textarea")?.focus();
}

export function Composer({ card, features, takesFocus, onSent }: Props): ReactNode {
  const { id: session, state, conversation, turn, isShell } = card;
  const draft = useDraft(session);
  const actor = useActor();
  const { act, error } = actor;
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const isWorking = state === "busy" || state === "starting";
  const isEmpty = isBlank(draft);
  const hasSteering = features.includes("steering") && state === "busy" && !isShell;
  const hasFiles = draft.attachments.length > 0;
  const takesFiles = features.includes("attachments") && !isShell;
  const setText = (text: string): void => editDraft(session, () => text);
  const commands = useSlashCommands(features.includes("settings") ? session : undefined, draft.text, setText);
  const isDropping = useFileDrop(takesFiles ? session : undefined);
  useEffect(() => {
    if (takesFocus) focusPromptBox();
  }, [takesFocus]);

  function prompt({ id, text, attachments: files }: Draft): Promise<unknown> {
    const attachments = files.length > 0 ? files.map(({ file: _, ...sent }) => sent) : undefined;
    return act({ type: "prompt", id, session, conversation, text, attachments });
  }
  /** A message that one turn handed back is a new message to the next. Until one takes it, it stays in the box. */
  function steer(sent: Draft): Promise<unknown> {
    const { id, text, attachments } = sent;
    if (attachments.length > 0) return prompt(sent);
    return act({ type: "steer", id: `${id} ${turn?.startedAt ?? ""}`.trim(), session, text });
  }
  async function send(how: (draft: Draft) => Promise<unknown>): Promise<void> {
    box.current?.focus();
    if (await sendDraft(session, how)) onSent();
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (commands.takeKey(event)) event.preventDefault();
    else if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      // An Enter that is still held was meant for the button that gave the focus back.
      if (!event.repeat) void send((event.ctrlKey || event.metaKey) && hasSteering ? steer : prompt);
    }
  }
  function onPaste(event: ClipboardEvent): void {
    const { files, types } = event.clipboardData;
    // A spreadsheet or a word processor puts a picture of the copied text beside it.
    if (!takesFiles || files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    attach(session, [...files]);
  }

  return (
    <>
      <Problem>{error}</Problem>
      <Problem>{draft.problems.join("\n")}</Problem>
      {commands.list}
      <div className="composer" data-dropping={isDropping ? "" : undefined}>
        <AttachmentList
          attachments={draft.attachments}
          onRemove={(attachment) => {
            detach(session, attachment);
            box.current?.focus();
          }}
        />
        <textarea
          ref={box}
          aria-label="Prompt"
          rows={1}
          placeholder={
            isDropping ? "Drop files to attach them" : placeholderOf({ hasFiles, hasSteering, isWorking, isShell })
          }
          value={draft.text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
          {...commands.attributes}
        />
        <div className="composer-tools">
          {takesFiles && (
            <>
              <button type="button" className="quiet small" onClick={() => picker.current?.click()}>
                Attach
              </button>
              <input
                ref={picker}
                type="file"
                multiple
                hidden
                onChange={({ target }) => {
                  attach(session, [...(target.files ?? [])]);
                  target.value = "";
                }}
              />
            </>
          )}
          <SessionSettings card={card} features={features} actor={actor} />
        </div>
        <div className="composer-buttons">
          {isWorking && (
            // Each turn has a button of its own, so a press that began on one cannot end on the next.
            <button
              key={turn?.id}
              type="button"
              onClick={onFirstClick(() => {
                box.current?.focus();
                return act({ type: "cancel", session, turn: turn?.id });
              })}
            >
              Cancel turn
            </button>
          )}
          {hasSteering && (
            <button
              type="button"
              title={hasFiles ? "Only a queued prompt can carry files" : "Adds it to the running turn (Ctrl+Enter)"}
              disabled={isEmpty || hasFiles}
              onClick={() => send(steer)}
            >
              Steer
            </button>
          )}
          <button
            type="button"
            className="primary"
            title="Enter sends, and Shift+Enter begins a line"
            disabled={isEmpty}
            onClick={() => send(prompt)}
          >
            {isWorking ? "Queue" : "Send"}
          </button>
        </div>
      </div>
    </>
  );
}

function placeholderOf(is: Record<"hasFiles" | "hasSteering" | "isWorking" | "isShell", boolean>): string {
  if (is.hasFiles) return "Say what to do with the files";
  if (is.hasSteering) return "Steer this turn, or queue a prompt";
  if (is.isWorking) return "Queue the next prompt";
  return is.isShell ? "A shell command" : "Write a prompt";
}
