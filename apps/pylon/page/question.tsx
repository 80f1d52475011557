import { formProblems } from "@holdfast/transcript";
import { type MouseEvent, type ReactNode, type SubmitEvent, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { EarlierAnswer, OpenQuestion } from "../src/console/wire.js";
import { focusPromptBox } from "./composer.js";
import { useEdits } from "./form-edits.js";
import { contentOf, FormFields, focusProblem } from "./form-fields.js";
import { reportLateAnswer } from "./late-answer.js";
import { useLive } from "./live.js";
import { Problem } from "./notices.js";
import { onFirstClick, useActor } from "./requests.js";
import { SaveRule } from "./save-rule.js";
import { ToolBody } from "./tool.js";
import "./styles/forms.css";

/** A permission request or a form. It never takes the focus, so that a key meant for the prompt cannot answer it. */
export function Question({ session, question }: { session: string; question: OpenQuestion }): ReactNode {
  const { id, title, options, tool, fields } = question;
  const form = useRef<HTMLFormElement>(null);
  const target = { session, question: id };
  const { act, isBusy, error } = useActor();
  const hasRules = useLive((live) => live.overview?.daemon.features.includes("rules") === true);
  const [edits, setEdits] = useEdits(`${session} ${id}`, fields ?? []);
  const [wasSubmitted, setSubmitted] = useState(false);
  const [isSaving, setSaving] = useState(false);
  const content = contentOf(fields ?? [], edits);
  const problems = formProblems(fields ?? [], content);
  const waysToAllow = options.filter(({ kind }) => kind === "allow_once");

  function settle(answered: { late?: EarlierAnswer } | undefined): void {
    // The button goes with its question, and outside a field the next words would be shortcuts.
    if (answered && (document.activeElement === document.body || form.current?.matches(":focus-within")))
      focusPromptBox();
    if (answered?.late) reportLateAnswer(question, answered.late);
    if (!answered || !fields) return;
    setSubmitted(false);
    setEdits(new Map());
  }
  const answer = (option: string | null): ((event: MouseEvent) => unknown) =>
    onFirstClick(() => act({ type: "answer", ...target, option }).then(settle));
  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    flushSync(() => setSubmitted(true));
    if (problems.length > 0) focusProblem(event.currentTarget);
    else if (fields) void act({ type: "fill", ...target, content }).then(settle);
  }
  function save(rules: string[]): void {
    setSaving(false);
    void act({ type: "allow_and_save", ...target, rules }).then(settle);
  }

  return (
    <form ref={form} className="panel question" aria-label="A question" onSubmit={submit}>
      <small>{fields ? "The agent asks" : "The agent asks for permission"}</small>
      <h3 aria-live="polite">{title}</h3>
      {tool && (
        <Preview>
          <ToolBody tool={tool} />
        </Preview>
      )}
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
            className={waysToAllow.length === 1 && waysToAllow[0] === option ? "primary" : ""}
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
        {hasRules && !fields && waysToAllow.length > 0 && (
          <button type="button" className="quiet" disabled={isBusy} onClick={() => setSaving(true)}>
            Save a rule…
          </button>
        )}
      </div>
      <Problem>{error}</Problem>
      {isSaving && <SaveRule {...target} onSave={save} onCancel={() => setSaving(false)} />}
    </form>
  );
}

/** What is asked for, in a box that leaves room for the answers. It says so if there is more than it shows. */
function Preview({ children }: { children: ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [isCut, setCut] = useState(false);
  const [isWhole, setWhole] = useState(false);
  useEffect(() => {
    const own = box.current;
    if (!own?.firstElementChild) return;
    const observer = new ResizeObserver(() => setCut(own.scrollHeight > own.clientHeight + 1));
    observer.observe(own);
    observer.observe(own.firstElementChild);
    return () => observer.disconnect();
  }, []);
  return (
    <>
      <div ref={box} className="preview" data-whole={isWhole || undefined} tabIndex={isCut ? 0 : undefined}>
        {children}
      </div>
      {(isCut || isWhole) && (
        <button type="button" className="quiet small more" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Show less" : "There is more. Show all of it"}
        </button>
      )}
    </>
  );
}
