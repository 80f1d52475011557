/** How the members of a union are told apart. */
import ts from "typescript-api";
import { elementsOf, isObject, variantsOf } from "./compiler.js";

/** A text for people, as against a code for programs. */
export function isSentence(type: ts.Type): boolean {
  return type.isStringLiteral() && /^\S+ .*\.$/.test(type.value);
}

const isRecord = (checker: ts.TypeChecker, type: ts.Type): boolean => isObject(type) && !elementsOf(checker, type);

/** The members of an object that are always literals, each with its values. */
function tagsOf(checker: ts.TypeChecker, type: ts.Type): Map<string, string[]> {
  const tags = new Map<string, string[]>();
  for (const member of isRecord(checker, type) ? type.getProperties() : []) {
    const values = variantsOf(checker.getTypeOfSymbol(member));
    if (values.length > 0 && values.every((each) => each.flags & ts.TypeFlags.Literal && !isSentence(each)))
      tags.set(
        member.name,
        values.map((each) => checker.typeToString(each)),
      );
  }
  return tags;
}

export function tagsDiffer(checker: ts.TypeChecker, one: ts.Type, other: ts.Type): boolean {
  const others = tagsOf(checker, other);
  return [...tagsOf(checker, one)].some(([name, values]) => others.get(name)?.every((each) => !values.includes(each)));
}

/** Programs are told to expect new codes, events and commands: one more literal among literals, or object among objects. */
export function isNewCase(checker: ts.TypeChecker, added: ts.Type, before: readonly ts.Type[]): boolean {
  if (added.isLiteral()) return before.some((each) => each.isLiteral() && typeof each.value === typeof added.value);
  const records = before.filter((each) => isRecord(checker, each));
  if (records.length === 0 || !isRecord(checker, added)) return false;
  const wasChoice = before.filter((each) => !(each.flags & (ts.TypeFlags.Null | ts.TypeFlags.Undefined))).length > 1;
  const isUntagged = (each: ts.Type): boolean => tagsOf(checker, each).size === 0;
  return records.every((each) => tagsDiffer(checker, each, added) || (wasChoice && isUntagged(each)));
}

export function labelOf(checker: ts.TypeChecker, variant: ts.Type): string {
  const tags = [...tagsOf(checker, variant)].filter(([, values]) => values.length === 1);
  return tags.map(([name, [value]]) => `${name}: ${value}`).join(", ") || checker.typeToString(variant);
}
