import { isRecord } from "./json.js";

/** Says whether one field of a command is valid. */
export type Check = (value: unknown) => boolean;

export const anyText: Check = (value) => typeof value === "string";
export const flag: Check = (value) => typeof value === "boolean";

/** Text for a system call, which would end it at a NUL. */
export const systemText: Check = (value) => typeof value === "string" && !value.includes("\0");

export function text(maxLength: number): Check {
  return (value) => typeof value === "string" && value.length >= 1 && value.length <= maxLength;
}

export function integer(min: number, max: number = Number.MAX_SAFE_INTEGER): Check {
  return (value) => Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
}

export function oneOf(...allowed: unknown[]): Check {
  return (value) => allowed.includes(value);
}

export function anyOf(...checks: Check[]): Check {
  return (value) => checks.some((check) => check(value));
}

export function allOf(...checks: Check[]): Check {
  return (value) => checks.every((check) => check(value));
}

export function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

export function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

/** An object with these fields. Others are ignored, so that a newer client is understood. */
export function fields(checks: Record<string, Check>): Check {
  return (value) => isRecord(value) && firstInvalidField(value, checks) === undefined;
}

export function firstInvalidField(value: Record<string, unknown>, checks: Record<string, Check>): string | undefined {
  for (const [field, check] of Object.entries(checks)) {
    if (!check(value[field])) return field;
  }
  return undefined;
}
