import type { ReactNode } from "react";
import type { PendingPrompt } from "../src/console/wire.js";
import { focusPromptBox } from "./composer.js";
import { takeBack } from "./draft.js";
import { Problem } from "./notices.js";
import { onFirstClick, useActor } from "./requests.js";

interface Props {
  session: string;
  prompts: PendingPrompt[];
  /** There is a prompt box to edit one in. */
  canEdit: boolean;
}

/** The prompts that wait, and those that failed, whose text is nowhere else. */
export function PendingPrompts({ session, prompts, canEdit }: Props): ReactNode {
  const { act, error } = useActor();
  function drop({ id }: PendingPrompt): void {
    focusPromptBox();
    void act({ type: "drop", session, prompt: id });
  }
  function edit(prompt: PendingPrompt): void {
    takeBack(session, prompt);
    drop(prompt);
  }
  return (
    <>
      {prompts.map((prompt) => (
        <div className="pending" key={prompt.id} data-failed={prompt.error ? "" : undefined}>
          <span className="text">{prompt.text}</span>
          {!prompt.error && <span className="phase">{prompt.phase ?? "waiting"}</span>}
          {prompt.error && canEdit && (
            <button type="button" className="quiet" onClick={onFirstClick(() => edit(prompt))}>
              Edit
            </button>
          )}
          <button type="button" className="quiet" onClick={onFirstClick(() => drop(prompt))}>
            {prompt.error ? "Dismiss" : "Withdraw"}
          </button>
          <Problem>{prompt.error}</Problem>
        </div>
      ))}
      <Problem>{error}</Problem>
    </>
  );
}
