/** An ACP form elicitation as inputs. The daemon checks the answer against the schema. */
import type { ReactNode } from "react";
import { type Fields, fieldsOf, label, listOf } from "../src/console/agent-content.js";

type Value = string | number | boolean | string[];

function propertiesOf(schema: unknown): [string, Fields][] {
  return Object.entries(fieldsOf(fieldsOf(schema).properties)).map(([name, field]) => [name, fieldsOf(field)]);
}

/** An input hides the form's own member of the same name, such as `nodeName`. */
function inputName(property: string): string {
  return `field:${property}`;
}

function choicesOf({ oneOf, anyOf, enum: values }: Fields): { value: string; title: string }[] {
  if (Array.isArray(values)) return values.map((value) => ({ value: label(value), title: label(value) }));
  return listOf(oneOf ?? anyOf).map((each) => ({ value: label(each.const), title: label(each.title ?? each.const) }));
}

export function FormFields({ schema }: { schema: unknown }): ReactNode {
  const { required } = fieldsOf(schema);
  return propertiesOf(schema).map(([name, field]) => (
    // biome-ignore lint/a11y/noLabelWithoutControl: Input is one
    <label key={name}>
      {label(field.title ?? name)}
      <Input name={inputName(name)} field={field} required={Array.isArray(required) && required.includes(name)} />
      {field.description != null && <small>{label(field.description)}</small>}
    </label>
  ));
}

function Input({ name, field, required }: { name: string; field: Fields; required: boolean }): ReactNode {
  const { type, default: given } = field;
  if (type === "boolean") return <input type="checkbox" name={name} defaultChecked={given === true} />;
  const multiple = type === "array";
  const choices = choicesOf(multiple ? fieldsOf(field.items) : field);
  if (choices.length > 0) {
    return (
      <select
        {...{ name, required, multiple }}
        defaultValue={multiple ? [given ?? []].flat().map(label) : label(given)}
      >
        {!multiple && <option value="" />}
        {choices.map(({ value, title }) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
    );
  }
  const isNumber = type === "number" || type === "integer";
  const bounds = { min: label(field.minimum), max: label(field.maximum), step: type === "integer" ? 1 : "any" };
  return (
    <input
      {...{ name, required }}
      {...(isNumber && { type: "number", ...bounds })}
      defaultValue={label(given)}
      autoComplete="off"
    />
  );
}

export function contentOf(schema: unknown, data: FormData): Record<string, Value> {
  const entries = propertiesOf(schema).flatMap(([name, { type }]): [string, Value][] => {
    const values = data.getAll(inputName(name)).map(String).filter(Boolean);
    if (type === "boolean") return [[name, values.length > 0]];
    if (values[0] === undefined) return [];
    return [
      [name, type === "array" ? values : type === "number" || type === "integer" ? Number(values[0]) : values[0]],
    ];
  });
  return Object.fromEntries(entries);
}
