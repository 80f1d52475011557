/**
 * Compares a released type with the current one by structure. Assignability would not do: it overlooks `readonly` and
 * an optional member that is gone, and it refuses a new event in a union and any class with a private member.
 */
import ts from "typescript-api";
import { type Break, broken, distinct, under } from "./breaks.js";
import {
  ancestryOf,
  type Elements,
  elementsOf,
  instantiate,
  isDeferred,
  isNominal,
  isObject,
  isOptional,
  isReadonly,
  isStandard,
  modifiersOf,
  parametersOf,
  targetOf,
  variantsOf,
} from "./compiler.js";
import { sampleArguments } from "./type-arguments.js";
import { isNewCase, isSentence, labelOf, tagsDiffer } from "./union-cases.js";

/** Whether a program supplies the values of a type, or receives them. */
export type Direction = "input" | "output";

/** The type parameters of a declaration, and for the released one its syntax. */
export interface Generic {
  parameters: readonly ts.Type[];
  declaration?: ts.Node;
}

type Apply = (type: ts.Type) => ts.Type;

/** A generic type can unfold for ever, and shows nothing new after this many levels. */
const MAX_NESTING = 3;
const { Private, Protected, Abstract } = ts.ModifierFlags;

const opposite = (direction: Direction): Direction => (direction === "input" ? "output" : "input");

export class TypeComparison {
  readonly #checker: ts.TypeChecker;
  readonly #classes: ReadonlyMap<ts.Symbol, ts.Symbol>;
  readonly #results = { input: new Map<ts.Type, Map<ts.Type, Break[]>>(), output: new Map() };
  readonly #reached = { input: new Set<object>(), output: new Set<object>() };
  readonly #open: ts.Symbol[] = [];

  /** `classes` has the current class for each that the release exported. */
  constructor(checker: ts.TypeChecker, classes: ReadonlyMap<ts.Symbol, ts.Symbol>) {
    this.#checker = checker;
    this.#classes = classes;
  }

  /** The directions in which the comparisons so far have met a released type. */
  directionsOf(released: ts.Type): Direction[] {
    return (["input", "output"] as const).filter((each) => this.#reached[each].has(identityOf(released)));
  }

  compare(released: ts.Type, current: ts.Type, direction: Direction): Break[] {
    for (const each of [released, ...ancestryOf(released.getNonNullableType())])
      this.#reached[direction].add(identityOf(each));
    if (released === current) return [];
    const results: Map<ts.Type, Break[]> = this.#results[direction].get(released) ?? new Map();
    this.#results[direction].set(released, results);
    if (!results.has(current)) {
      // A type that leads back to itself holds there, unless something else in it breaks.
      results.set(current, []);
      results.set(current, distinct(this.#types(released, current, direction)));
    }
    return results.get(current) ?? [];
  }

  /** Compares two generic declarations' parameters, and then calls `compareInstances` for each sample of arguments. */
  generics(
    released: Generic,
    current: Generic,
    direction: Direction,
    compareInstances: (applyReleased: Apply, applyCurrent: Apply) => Break[],
  ): Break[] {
    const checker = this.#checker;
    const constraintOf = (parameter: ts.Type): ts.Type => {
      const node = parameter.symbol.declarations?.find(ts.isTypeParameterDeclaration)?.constraint;
      return parameter.getConstraint() ?? (node ? checker.getTypeFromTypeNode(node) : checker.getUnknownType());
    };
    const applier =
      ({ parameters }: Generic, given: readonly ts.Type[]): Apply =>
      (type) => {
        const args: ts.Type[] = [];
        for (const [index, each] of parameters.entries()) {
          const earlier = parameters.slice(0, index);
          args.push(
            given[index] ?? instantiate(checker, each.getDefault() ?? constraintOf(each), earlier, args.slice()),
          );
        }
        return instantiate(checker, type, parameters, args);
      };
    const asReleased = applier(current, released.parameters);
    const breaks = released.parameters.flatMap((before, index) => {
      const after = current.parameters[index];
      const step = `<${before.symbol.name}>`;
      if (!after) return under(step, broken("is gone"));
      const found = under(
        " constraint",
        this.compare(constraintOf(before), asReleased(constraintOf(after)), opposite(direction)),
      );
      const [was, now] = [before.getDefault(), after.getDefault()];
      if (was && !now) found.push(...broken("no longer has a default"));
      if (was && now) {
        const changes = (["input", "output"] as const).flatMap((each) => this.compare(was, asReleased(now), each));
        found.push(...under(" default", changes));
      }
      return under(step, found);
    });
    // A function that had no type parameters was never given arguments for them.
    const isInferred =
      released.parameters.length === 0 && released.declaration && ts.isFunctionLike(released.declaration);
    if (!isInferred && current.parameters.slice(released.parameters.length).some((each) => !each.getDefault()))
      breaks.push(...broken("needs another type argument"));
    if (breaks.length > 0) return breaks;
    return sampleArguments(checker, released.parameters, released.declaration).flatMap((args) => {
      const found = compareInstances(applier(released, args), applier(current, args));
      return args.length === 0 ? found : under(`<${args.map((each) => this.#text(each)).join(", ")}>`, found);
    });
  }

  #types(released: ts.Type, current: ts.Type, direction: Direction): Break[] {
    // The samples of type arguments decide these.
    if (isDeferred(released) || isDeferred(current)) return [];
    const changed = (): Break[] => broken(`was ${this.#text(released)}, and is now ${this.#text(current)}`);
    // An import that does not resolve is `any` too, and would otherwise pass for everything.
    if ((released.flags | current.flags) & ts.TypeFlags.Any)
      return released.flags & ts.TypeFlags.Any && direction === "input" && current.flags & ts.TypeFlags.Unknown
        ? []
        : changed();
    if (direction === "output" && released.flags & ts.TypeFlags.VoidLike) return [];
    if (released.isUnion() || current.isUnion()) return this.#unions(released, current, direction);
    if (isObject(released) && isObject(current)) return this.#objects(released, current, direction);
    if (current.flags & ts.TypeFlags.Never) return changed();
    // The sentence of an error may be improved: its code is the promise.
    if (direction === "output" && isSentence(released) && current.flags & ts.TypeFlags.StringLike) return [];
    // The compiler tells these apart by their declarations, of which each build has its own.
    if (released.flags & current.flags & ts.TypeFlags.UniqueESSymbol) return [];
    if (released.flags & current.flags & ts.TypeFlags.EnumLiteral)
      return (released as ts.LiteralType).value === (current as ts.LiteralType).value ? [] : changed();
    return this.#isAssignable(released, current, direction) ? [] : changed();
  }

  #isAssignable(released: ts.Type, current: ts.Type, direction: Direction): boolean {
    const [source, target] = direction === "input" ? [released, current] : [current, released];
    return this.#checker.isTypeAssignableTo(source, target);
  }

  #unions(released: ts.Type, current: ts.Type, direction: Direction): Break[] {
    const [before, after] = [variantsOf(released), variantsOf(current)];
    const matched = new Set<ts.Type>();
    const breaks = before.flatMap((variant) => {
      const trials = after
        .filter((each) => !tagsDiffer(this.#checker, variant, each))
        .map((each) => ({ each, found: this.compare(variant, each, direction) }));
      const fitting = trials.filter(({ found }) => found.length === 0);
      for (const { each } of fitting) matched.add(each);
      if (fitting.length > 0) return [];
      if (direction === "output" && variant.flags & (ts.TypeFlags.Null | ts.TypeFlags.Undefined)) return [];
      const [closest] = trials
        .filter(({ each }) => isObject(variant) && isObject(each))
        .sort((a, b) => a.found.length - b.found.length);
      if (!closest) return broken(`can no longer be ${this.#text(variant)}`);
      matched.add(closest.each);
      return before.filter(isObject).length > 1
        ? under(`{${labelOf(this.#checker, variant)}}`, closest.found)
        : closest.found;
    });
    if (direction === "input") return breaks;
    const unexpected = after.filter((each) => !matched.has(each) && !isNewCase(this.#checker, each, before));
    return [...breaks, ...unexpected.flatMap((each) => broken(`can now be ${this.#text(each)}`))];
  }

  #objects(released: ts.Type, current: ts.Type, direction: Direction): Break[] {
    const checker = this.#checker;
    const [before, after] = [elementsOf(checker, released), elementsOf(checker, current)];
    if (before && after) return this.#elements(before, after, direction, (index) => `[${index ?? ""}]`, "element");
    if (isStandardType(released) && isStandardType(current)) {
      if (targetOf(released) === targetOf(current)) {
        const [was, now] = [released, current].map((each) => checker.getTypeArguments(each as ts.TypeReference));
        const count = (targetOf(released) as ts.InterfaceType).typeParameters?.length ?? 0;
        return (was ?? [])
          .slice(0, count)
          .flatMap((each, index) => this.compare(each, now?.[index] ?? each, direction));
      }
      if (this.#isAssignable(released, current, direction)) return [];
    }
    if (
      isStandardType(released) &&
      !this.#isAssignable(released, current, direction) &&
      !sharesAncestor(released, current)
    )
      return broken(`was ${this.#text(released)}, and is now ${this.#text(current)}`);
    const symbol = targetOf(released) === released ? undefined : released.symbol;
    if (symbol && this.#open.filter((each) => each === symbol).length >= MAX_NESTING) return [];
    if (symbol) this.#open.push(symbol);
    // A program cannot make up an instance of a nominal class, so it passes in only what it was given.
    const use = isNominal(released) ? "output" : direction;
    const breaks = [
      ...this.#classIdentity(released, current, direction),
      ...this.#members(released, current, use),
      ...this.#indexSignatures(released, current, use),
      ...this.#overloads(released.getCallSignatures(), current.getCallSignatures(), use, ""),
      ...this.#overloads(released.getConstructSignatures(), current.getConstructSignatures(), use, ".constructor"),
    ];
    if (symbol) this.#open.pop();
    return breaks;
  }

  /** Members aside, `instanceof` must go on working, and a parameter must go on taking the instances that it took. */
  #classIdentity(released: ts.Type, current: ts.Type, direction: Direction): Break[] {
    const classes = ancestryOf(released).flatMap((each) => (isInstance(each) && this.#classes.get(each.symbol)) || []);
    if (direction === "output") {
      const ancestors = ancestryOf(current).map(({ symbol }) => symbol);
      return classes
        .filter((each) => !ancestors.includes(each))
        .flatMap(({ name }) => broken(`is no longer an instance of ${name}`));
    }
    if (!isNominal(current)) return [];
    if (!isNominal(released)) return broken("now has a private member, so a program's own object no longer fits");
    const instances = classes.flatMap((each) => ancestryOf(this.#checker.getDeclaredTypeOfSymbol(each)));
    const fits = classes.length === 0 || instances.some(({ symbol }) => symbol === current.symbol);
    return fits ? [] : broken(`no longer takes an instance of ${this.#text(released)}`);
  }

  #members(released: ts.Type, current: ts.Type, direction: Direction): Break[] {
    const [before, after] = [this.#membersOf(released), this.#membersOf(current)];
    const breaks = [...before].flatMap(([step, member]) => {
      const declaration = member.declarations?.[0];
      const origin = declaration && `${declaration.getSourceFile().fileName}:${declaration.pos}${step}`;
      return under(step, this.#member(member, after.get(step), direction), origin);
    });
    for (const [step, member] of after) {
      const isSupplied = direction === "input" || modifiersOf(member.valueDeclaration) & Abstract;
      if (isSupplied && !before.has(step) && !isOptional(member))
        breaks.push(...under(step, broken("is new, and a program must supply it")));
    }
    return breaks;
  }

  #membersOf(type: ts.Type): Map<string, ts.Symbol> {
    const members = type
      .getProperties()
      .filter((each) => !(each.flags & ts.SymbolFlags.Prototype || modifiersOf(each.valueDeclaration) & Private));
    // A symbol's key is `__@NAME@ID`, and the id differs between the builds.
    return new Map(members.map((each) => [`.${each.name}`.replace(/^\.__@(.*)@\d+$/, "[$1]"), each]));
  }

  #member(before: ts.Symbol, after: ts.Symbol | undefined, direction: Direction): Break[] {
    if (!after) return broken("is gone");
    const restricted = restrictions(before.valueDeclaration, after.valueDeclaration);
    if (restricted.length > 0) return restricted;
    if (isReadonly(after) && !isReadonly(before)) return broken("is now readonly");
    if (direction === "input" && isOptional(before) && !isOptional(after)) return broken("is now required");
    if (direction === "output" && !isOptional(before) && isOptional(after)) return broken("is now optional");
    return this.compare(this.#checker.getTypeOfSymbol(before), this.#checker.getTypeOfSymbol(after), direction);
  }

  #indexSignatures(released: ts.Type, current: ts.Type, direction: Direction): Break[] {
    const candidates = this.#checker.getIndexInfosOfType(current);
    return this.#checker.getIndexInfosOfType(released).flatMap((before) => {
      const after = candidates.find(({ keyType }) => this.#checker.isTypeAssignableTo(before.keyType, keyType));
      const step = `[${this.#text(before.keyType)}]`;
      if (!after) return under(step, broken("is gone"));
      if (after.isReadonly && !before.isReadonly) return under(step, broken("is now readonly"));
      return under(step, this.compare(before.type, after.type, direction));
    });
  }

  #elements(
    before: Elements,
    after: Elements,
    direction: Direction,
    stepOf: (index?: number) => string,
    noun: string,
  ): Break[] {
    const isInput = direction === "input";
    const breaks: Break[] = [];
    if (isInput && before.isReadonly && !after.isReadonly) breaks.push(...broken("no longer takes a readonly array"));
    if (!isInput && !before.isReadonly && after.isReadonly) breaks.push(...broken("is now readonly"));
    if (isInput ? after.required > before.required : after.required < before.required)
      breaks.push(...broken(`had ${before.required} required ${noun}(s), and now has ${after.required}`));
    const count = Math.max(before.fixed.length, after.fixed.length);
    for (let index = 0; index <= count; index++) {
      const [was, now] = [before.fixed[index] ?? before.rest, after.fixed[index] ?? after.rest];
      const step = stepOf(index < count ? index : undefined);
      if (was && now) breaks.push(...under(step, this.compare(was, now, direction)));
      else if (was && (isInput || index < before.fixed.length)) breaks.push(...under(step, broken("is gone")));
    }
    return breaks;
  }

  #overloads(
    before: readonly ts.Signature[],
    after: readonly ts.Signature[],
    direction: Direction,
    step: string,
  ): Break[] {
    const breaks = before.flatMap((signature, index) => {
      if (modifiersOf(signature.declaration) & Private) return [];
      const trials = after.map((each) => this.#signatures(signature, each, direction));
      if (before.length === after.length && trials[index]?.all.length === 0) return [];
      // A call gets the first overload that takes its arguments.
      const chosen =
        trials.find(({ takesArguments }) => takesArguments) ?? (after.length === 1 ? trials[0] : undefined);
      if (chosen && (before.length === 1 || chosen.takesArguments)) return chosen.all;
      return broken(`can no longer be called as ${this.#checker.signatureToString(signature)}`);
    });
    return step ? under(step, breaks) : breaks;
  }

  #signatures(
    before: ts.Signature,
    after: ts.Signature,
    direction: Direction,
  ): { all: Break[]; takesArguments: boolean } {
    const checker = this.#checker;
    const [was, now] = [before, after].map((each) => checker.getTypePredicateOfSignature(each));
    const stepOf = (index?: number): string =>
      `(${before.parameters[index ?? before.parameters.length - 1]?.name ?? index})`;
    let takesArguments = true;
    const all = this.generics(
      { parameters: before.typeParameters ?? [], declaration: before.declaration },
      { parameters: after.typeParameters ?? [] },
      direction,
      (applyReleased, applyCurrent) => {
        const lists = [
          parametersOf(checker, before, applyReleased),
          parametersOf(checker, after, applyCurrent),
        ] as const;
        const parameters = this.#elements(...lists, opposite(direction), stepOf, "argument");
        takesArguments &&= parameters.length === 0;
        const results = [
          applyReleased(was?.type ?? before.getReturnType()),
          applyCurrent((was && now?.type) ?? after.getReturnType()),
        ] as const;
        if (was && was.kind !== now?.kind) return [...parameters, ...broken("no longer narrows its argument")];
        return [...parameters, ...under("()", this.compare(...results, direction))];
      },
    );
    return { all: [...restrictions(before.declaration, after.declaration), ...all], takesArguments };
  }

  #text(type: ts.Type): string {
    return this.#checker.typeToString(type);
  }
}

/** The modifiers that a declaration has gained, and that keep a program from using it as it did. */
export function restrictions(before: ts.Declaration | undefined, after: ts.Declaration | undefined): Break[] {
  const gained = modifiersOf(after) & ~modifiersOf(before);
  return Object.entries({ private: Private, protected: Protected, abstract: Abstract })
    .filter(([, flag]) => gained & flag)
    .flatMap(([word]) => broken(`is now ${word}`));
}

/** What all instances of a generic type have in common. */
function identityOf(type: ts.Type): object {
  return type.aliasSymbol ?? type.getSymbol() ?? type;
}

function isInstance(type: ts.Type): boolean {
  return targetOf(type).isClass();
}

/** An interface of the language or of Node, such as `Promise`. */
function isStandardType(type: ts.Type): boolean {
  const file = type.getSymbol()?.declarations?.[0]?.getSourceFile().fileName;
  return targetOf(type).isClassOrInterface() && file !== undefined && isStandard(file);
}

function sharesAncestor(released: ts.Type, current: ts.Type): boolean {
  return ancestryOf(current).some((each) => targetOf(each) === targetOf(released));
}
