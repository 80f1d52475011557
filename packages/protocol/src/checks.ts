import { isRecord } from "./json.js";

/** Says whether a value in a command is valid, and so gives it its type. */
export type Check<Value = unknown> = (value: unknown) => value is Value;

/** A check for each field of `Shape`, optional ones included. */
export type FieldChecks<Shape> = { [Field in keyof Required<Shape>]: Check<Shape[Field]> };

/** The check of an object, which keeps its fields' checks so that a refusal can name the field. */
export interface ObjectCheck<Shape> extends Check<Shape> {
  readonly checks: Record<string, Check>;
}

type Checked<Each> = Each extends Check<infer Value> ? Value : never;

/** The object that `Checks` admit. A field whose check admits `undefined` is optional. */
type ShapeOf<Checks> = {
  [Field in keyof Checks as undefined extends Checked<Checks[Field]> ? never : Field]: Checked<Checks[Field]>;
} & {
  [Field in keyof Checks as undefined extends Checked<Checks[Field]> ? Field : never]?: Checked<Checks[Field]>;
};

export const anyText: Check<string> = (value) => typeof value === "string";
export const flag: Check<boolean> = (value) => typeof value === "boolean";

export function textWhere(holds: (text: string) => boolean): Check<string> {
  return (value): value is string => typeof value === "string" && holds(value);
}

/** Text for a system call, which would end it at a NUL. */
export const systemText: Check<string> = textWhere((value) => !value.includes("\0"));

export function text(maxLength: number): Check<string> {
  return textWhere(({ length }) => length >= 1 && length <= maxLength);
}

export function integer(min: number, max: number = Number.MAX_SAFE_INTEGER): Check<number> {
  return (value): value is number => Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
}

export function oneOf<const Value>(...allowed: Value[]): Check<Value> {
  return (value): value is Value => allowed.includes(value as Value);
}

export function anyOf<Checks extends Check[]>(...checks: Checks): Check<Checked<Checks[number]>> {
  return (value): value is Checked<Checks[number]> => checks.some((check) => check(value));
}

export function optional<Value>(check: Check<Value>): Check<Value | undefined> {
  return (value): value is Value | undefined => value === undefined || check(value);
}

export function listOf<Value>(check: Check<Value>): Check<Value[]> {
  return (value): value is Value[] => Array.isArray(value) && value.every(check);
}

/** An object whose keys and values all pass `check`. */
export function textMap(check: Check<string>): Check<Record<string, string>> {
  return (value): value is Record<string, string> => isRecord(value) && Object.entries(value).flat().every(check);
}

/** An object with these fields, whose type follows from them. Others are ignored, so that a newer client is understood. */
export function fields<Checks extends Record<string, Check>>(
  checks: Checks,
): ObjectCheck<{ [Field in keyof ShapeOf<Checks>]: ShapeOf<Checks>[Field] }> {
  return fieldsOf(checks as never);
}

/** Like {@link fields}, for a type that has a name of its own. A field that is left out does not compile. */
export function fieldsOf<Shape>(fieldChecks: FieldChecks<Shape>): ObjectCheck<Shape> {
  const checks = fieldChecks as Record<string, Check>;
  const check = (value: unknown): value is Shape => isRecord(value) && firstInvalidField(value, checks) === undefined;
  return Object.assign(check, { checks });
}

export function firstInvalidField(value: Record<string, unknown>, checks: Record<string, Check>): string | undefined {
  for (const [field, check] of Object.entries(checks)) {
    if (!check(value[field])) return field;
  }
  return undefined;
}
