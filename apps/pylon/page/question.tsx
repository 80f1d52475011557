import type { MouseEvent, ReactNode, SubmitEvent } from "react";
import { label, shown } from "../src/console/agent-content.js";
import type { RoomState } from "../src/console/wire.js";
import { contentOf, FormFields } from "./form-fields.js";
import { Problem } from "./notices.js";
import { onFirstClick, useActor } from "./requests.js";
import { ToolBody } from "./tool.js";

/** A permission request or a form. It never takes the focus, so that a key meant for the prompt cannot answer it. */
export function Question({
  session,
  question,
}: {
  session: string;
  question: RoomState["questions"][number];
}): ReactNode {
  const { id, title, options, request, tool } = question;
  const { act, isBusy, error } = useActor();
  const form = request?.form;
  const kindOf = (option: string): string | undefined =>
    request?.options.find(({ optionId }) => optionId === option)?.kind;
  const answer = (option: string | null): ((event: MouseEvent) => unknown) =>
    onFirstClick(() => act({ type: "answer", session, question: id, option }));
  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (form)
      void act({
        type: "fill",
        session,
        question: id,
        content: contentOf(form.schema, new FormData(event.currentTarget)),
      });
  }
  return (
    <form className="panel question" aria-label="A question" aria-live="polite" onSubmit={submit}>
      <small>{form ? "The agent asks" : "The agent asks for permission"}</small>
      <h3>{tool?.title ?? shown(title)}</h3>
      {tool && <ToolBody tool={tool} />}
      {form && <FormFields schema={form.schema} />}
      <div className="buttons">
        {form && (
          <button type="submit" className="primary" disabled={isBusy}>
            Submit
          </button>
        )}
        {options.map((option) => (
          <button
            key={option.id}
            type="button"
            className={kindOf(option.id) === "allow_once" ? "primary" : ""}
            disabled={isBusy}
            onClick={answer(option.id)}
          >
            {label(option.label ?? option.id)}
          </button>
        ))}
        {!options.some((option) => kindOf(option.id) === "reject_once") && (
          <button type="button" disabled={isBusy} onClick={answer(null)}>
            Refuse
          </button>
        )}
      </div>
      <Problem>{error}</Problem>
    </form>
  );
}
