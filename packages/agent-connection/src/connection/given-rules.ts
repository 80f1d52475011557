import { isRecord, type PermissionRules } from "@holdfast/protocol";

/** Nothing for empty lists, which need no capability. Whatever else was given is the daemon's to judge. */
export function givenRules(rules: PermissionRules | undefined): PermissionRules | undefined {
  const isEmpty = (list: unknown): boolean => list === undefined || (Array.isArray(list) && list.length === 0);
  return isRecord(rules) && Object.values(rules).every(isEmpty) ? undefined : rules;
}
