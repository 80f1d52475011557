/** A form's fields as inputs. The shared transcript reads and checks them. */
import type { FormChoice, FormField, FormProblem, FormValue } from "@holdfast/transcript";
import { type ReactNode, useId } from "react";

/** What the user has typed or chosen, for each field that they have touched. */
export type Edits = ReadonlyMap<string, string[]>;

const YES_OR_NO: FormChoice[] = [
  { value: "true", title: "Yes" },
  { value: "false", title: "No" },
];

const EXAMPLES = new Map([
  ["email", "name@example.com"],
  ["uri", "https://example.com"],
  ["date", "YYYY-MM-DD"],
  ["date-time", "YYYY-MM-DDThh:mm:ssZ"],
]);

export function isSecret({ secret, format }: FormField): boolean {
  return secret === true || format === "password";
}

/** Moves to the first field that is wrong, which may be out of sight. */
export function focusProblem(form: HTMLFormElement): void {
  form.querySelector<HTMLElement>('[aria-invalid="true"]:not(fieldset), [aria-invalid="true"] input')?.focus();
}

/** The answer. A field that was not touched sends its default, or else nothing. */
export function contentOf(fields: readonly FormField[], edits: Edits): Record<string, FormValue> {
  return Object.fromEntries(
    fields.flatMap((field) => {
      const entered = edits.get(field.key);
      const value = entered ? parse(field, entered) : field.default;
      return value === undefined ? [] : [[field.key, value]];
    }),
  );
}

function parse({ type, choices, default: preset }: FormField, entered: string[]): FormValue | undefined {
  if (type === "array") {
    const values = choices.length > 0 ? entered : entered.filter((line) => line.trim() !== "");
    return values.length > 0 || preset !== undefined ? values : undefined;
  }
  const [text] = entered;
  if (text === undefined || choices.length > 0) return text;
  if (type === "boolean") return text === "true";
  if (type === "string") return text === "" && preset === undefined ? undefined : text;
  return text.trim() === "" ? undefined : Number(text);
}

interface Props {
  fields: readonly FormField[];
  edits: Edits;
  problems: readonly FormProblem[];
  onEdit(edits: Edits): void;
}

export function FormFields({ fields, edits, problems, onEdit }: Props): ReactNode {
  return fields.map((field) => (
    <Field
      key={field.key}
      field={field}
      entered={edits.get(field.key) ?? [field.default ?? []].flat().map(String)}
      problem={problems.find(({ key }) => key === field.key)?.problem}
      onChange={(entered) => onEdit(new Map(edits).set(field.key, entered))}
    />
  ));
}

interface FieldProps {
  field: FormField;
  entered: string[];
  problem: string | undefined;
  onChange(entered: string[]): void;
}

function Field({ field, entered, problem, onChange }: FieldProps): ReactNode {
  const id = useId();
  const { title, description, type, required } = field;
  const choices = type === "boolean" ? YES_OR_NO : field.choices;
  const aria = { "aria-describedby": `${id}-hint ${id}-problem`, "aria-invalid": problem !== undefined };
  const input = { id, ...aria, "aria-required": required, autoComplete: "off", value: entered.join("\n") };
  const hint = description && <small id={`${id}-hint`}>{description}</small>;
  const message = problem && (
    <p id={`${id}-problem`} className="problem">
      {title} {problem}
    </p>
  );
  const mark = required && field.default === undefined && <small aria-hidden="true"> Required</small>;
  if (choices.length === 0) {
    return (
      <div className="field">
        <div>
          <label htmlFor={id}>{title}</label>
          {mark}
        </div>
        {hint}
        {type === "array" ? (
          <textarea
            {...input}
            placeholder="One on each line"
            onChange={({ target }) => onChange(target.value.split("\n"))}
          />
        ) : (
          <input
            {...input}
            type={isSecret(field) ? "password" : "text"}
            placeholder={EXAMPLES.get(field.format ?? "")}
            onChange={({ target }) => onChange([target.value])}
          />
        )}
        {message}
      </div>
    );
  }
  const toggle = (value: string): string[] =>
    entered.includes(value) ? entered.filter((each) => each !== value) : [...entered, value];
  return (
    <fieldset className="field" {...aria}>
      <legend>
        {title}
        {mark}
      </legend>
      {hint}
      {choices.map((choice) => (
        <label key={choice.value} className="choice">
          <input
            type={type === "array" ? "checkbox" : "radio"}
            name={id}
            checked={entered.includes(choice.value)}
            onChange={() => onChange(type === "array" ? toggle(choice.value) : [choice.value])}
          />
          <span>
            {choice.title} {choice.description && <small>{choice.description}</small>}
          </span>
        </label>
      ))}
      {type !== "array" && !required && field.default === undefined && (
        <label className="choice muted">
          <input type="radio" name={id} checked={entered.length === 0} onChange={() => onChange([])} />
          No answer
        </label>
      )}
      {message}
    </fieldset>
  );
}
