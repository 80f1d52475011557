import { formProblems } from "@holdfast/transcript";
import { type MouseEvent, type ReactNode, type SubmitEvent, useState } from "react";
import type { OpenQuestion } from "../src/console/wire.js";
import { contentOf, type Edits, FormFields } from "./form-fields.js";
import { Problem } from "./notices.js";
import { onFirstClick, useActor } from "./requests.js";
import { ToolBody } from "./tool.js";

/** A permission request or a form. It never takes the focus, so that a key meant for the prompt cannot answer it. */
export function Question({ session, question }: { session: string; question: OpenQuestion }): ReactNode {
  const { id, title, options, tool, fields } = question;
  const { act, isBusy, error } = useActor();
  const [edits, setEdits] = useState<Edits>(new Map());
  const [wasSubmitted, setSubmitted] = useState(false);
  const content = contentOf(fields ?? [], edits);
  const problems = formProblems(fields ?? [], content);
  const answer = (option: string | null): ((event: MouseEvent) => unknown) =>
    onFirstClick(() => act({ type: "answer", session, question: id, option }));
  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    setSubmitted(true);
    if (fields && problems.length === 0) void act({ type: "fill", session, question: id, content });
  }
  return (
    <form className="panel question" aria-label="A question" aria-live="polite" onSubmit={submit}>
      <small>{fields ? "The agent asks" : "The agent asks for permission"}</small>
      <h3>{title}</h3>
      {tool && <ToolBody tool={tool} />}
      {fields && <FormFields fields={fields} edits={edits} problems={wasSubmitted ? problems : []} onEdit={setEdits} />}
      <div className="buttons">
        {fields && (
          <button type="submit" className="primary" disabled={isBusy}>
            Submit
          </button>
        )}
        {options.map((option) => (
          <button
            key={option.id}
            type="button"
            className={
              option.kind === "allow_once" && options.filter(({ kind }) => kind === option.kind).length === 1
                ? "primary"
                : ""
            }
            disabled={isBusy}
            onClick={answer(option.id)}
          >
            {option.label}
          </button>
        ))}
        {!options.some((option) => option.kind === "reject_once") && (
          <button type="button" disabled={isBusy} onClick={answer(null)}>
            Refuse
          </button>
        )}
      </div>
      <Problem>{error}</Problem>
    </form>
  );
}
