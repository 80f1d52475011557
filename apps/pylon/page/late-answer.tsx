/** An answer that came too late. Its question has left the page by then, so this is shown apart from it. */
import { type ReactNode, useSyncExternalStore } from "react";
import type { EarlierAnswer, OpenQuestion } from "../src/console/wire.js";
import "./styles/forms.css";

let notice: { title: string; fate: string } | undefined;
const listeners = new Set<() => void>();

function show(next: typeof notice): void {
  notice = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function reportLateAnswer(question: OpenQuestion, earlier: EarlierAnswer): void {
  show({ title: question.title, fate: fateOf(question, earlier) });
}

function fateOf({ options, fields = [] }: OpenQuestion, { decision, optionId, content = {} }: EarlierAnswer): string {
  if (!decision) return "It was answered elsewhere, or its turn had ended.";
  if (decision === "cancelled") return "The agent was no longer asking.";
  const values = fields
    .filter(({ key }) => Object.hasOwn(content, key))
    .map(({ key, title }) => `${title}: ${[content[key]].flat().join(", ")}`);
  const answer = options.find(({ id }) => id === optionId)?.label ?? values.join("; ");
  const verb = fields.length > 0 && decision === "allowed" ? "answered" : decision;
  return `It was already ${verb} elsewhere${answer ? ` (${answer})` : ""}.`;
}

export function LateAnswer(): ReactNode {
  const shown = useSyncExternalStore(subscribe, () => notice);
  if (!shown) return null;
  return (
    <div className="late-answer panel" role="alert">
      <strong>Your answer was not used</strong>
      <p className="clip muted">{shown.title}</p>
      <p>{shown.fate}</p>
      <button type="button" className="small" onClick={() => show(undefined)}>
        Dismiss
      </button>
    </div>
  );
}
