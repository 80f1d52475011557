import type { FormContent } from "@holdfast/protocol";
import { objectOr } from "./read-payloads.js";

/** Whether `content` has the form's required fields and no others, each of its type and among its choices. */
export function fitsForm(schema: unknown, content: FormContent): boolean {
  const { properties, required } = objectOr(schema);
  const fields = objectOr(properties);
  const hasRequired =
    !Array.isArray(required) || required.every((name) => typeof name !== "string" || Object.hasOwn(content, name));
  return (
    hasRequired &&
    Object.entries(content).every(([name, value]) => Object.hasOwn(fields, name) && fits(objectOr(fields[name]), value))
  );
}

function fits(field: Record<string, unknown>, value: unknown): boolean {
  const within = (size: number, min: unknown, max: unknown): boolean =>
    !(typeof min === "number" && size < min) && !(typeof max === "number" && size > max);
  if (field.type === "boolean") return typeof value === "boolean";
  if (field.type === "array") {
    const item = { ...objectOr(field.items), type: "string" };
    return (
      Array.isArray(value) &&
      within(value.length, field.minItems, field.maxItems) &&
      value.every((each) => fits(item, each))
    );
  }
  if (field.type === "number" || field.type === "integer") {
    return (
      typeof value === "number" &&
      (field.type === "number" || Number.isInteger(value)) &&
      within(value, field.minimum, field.maximum)
    );
  }
  const titled = field.oneOf ?? field.anyOf;
  const choices = Array.isArray(titled) ? titled.map((each) => objectOr(each).const) : field.enum;
  return (
    typeof value === "string" &&
    within([...value].length, field.minLength, field.maxLength) &&
    (!Array.isArray(choices) || choices.includes(value))
  );
}
