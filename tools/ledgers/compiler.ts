/** What the API check asks of the compiler. TypeScript 7 has no compiler API, so this is version 6. */
import ts from "typescript-api";
import { WORKSPACE_ROOT } from "../workspace.js";

const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2023,
  lib: ["lib.es2023.d.ts", "lib.esnext.disposable.d.ts"],
  module: ts.ModuleKind.NodeNext,
  strict: true,
  types: ["node"],
  typeRoots: [`${WORKSPACE_ROOT}/node_modules/@types`],
};

/** Parsing the standard types is most of the work, so programs share them. */
const standardFiles = new Map<string, ts.SourceFile | undefined>();

/** One program for the declarations of several builds, so that their types can be compared. */
export function loadDeclarations(files: readonly string[]): ts.Program {
  const host = ts.createCompilerHost(OPTIONS);
  const { getSourceFile } = host;
  host.getSourceFile = (file, ...rest) => {
    if (!isStandard(file)) return getSourceFile(file, ...rest);
    if (!standardFiles.has(file)) standardFiles.set(file, getSourceFile(file, ...rest));
    return standardFiles.get(file);
  };
  const cache = ts.createModuleResolutionCache(WORKSPACE_ROOT, (name) => name, OPTIONS);
  host.resolveModuleNameLiterals = (literals, from, _, options, source) =>
    literals.map((literal) => {
      const mode = ts.getModeForUsageLocation(source, literal, options);
      const resolve = (file: string) =>
        ts.resolveModuleName(literal.text, file, options, host, cache, undefined, mode).resolvedModule;
      // A release is installed without its optional peers, so their types are those beside the current package.
      const isPeer = /^(?!\.|@holdfast\/)/.test(literal.text);
      const twin = from.replace(/^.*\/node_modules\/@holdfast\//, () => `${WORKSPACE_ROOT}/packages/`);
      const resolvedModule = resolve(from) ?? (isPeer ? resolve(twin) : undefined);
      // Between releases the tree has the last one's version, and the compiler would take the two for one package.
      const isOurs = resolvedModule?.packageId?.name.startsWith("@holdfast/");
      return {
        resolvedModule: resolvedModule && isOurs ? { ...resolvedModule, packageId: undefined } : resolvedModule,
      };
    });
  return ts.createProgram(files, OPTIONS, host);
}

/** Whether a file has the types of the language or of Node. */
export function isStandard(file: string): boolean {
  return /\/node_modules\/(typescript\/lib|@types\/node)\//.test(file);
}

/** The compiler has no public way to instantiate a type or to see a mapped `readonly`. Its version is pinned. */
interface Internals {
  getCheckFlags(symbol: ts.Symbol): number;
  CheckFlags: { Instantiated: number; Readonly: number };
  TypeMapKind: { Array: number };
}
interface CheckerInternals {
  createSymbol(flags: ts.SymbolFlags, name: string, checkFlags?: number): ts.Symbol & { links: object };
}
const { getCheckFlags, CheckFlags, TypeMapKind } = ts as unknown as Internals;

/** `type`, with each of `parameters` replaced by its argument. */
export function instantiate(
  checker: ts.TypeChecker,
  type: ts.Type,
  parameters: readonly ts.Type[],
  args: readonly ts.Type[],
): ts.Type {
  if (parameters.length === 0) return type;
  const { createSymbol } = checker as unknown as CheckerInternals;
  const target = createSymbol(ts.SymbolFlags.Property, "generic");
  Object.assign(target.links, { type });
  const instance = createSymbol(ts.SymbolFlags.Property, "instance", CheckFlags.Instantiated);
  Object.assign(instance.links, { target, mapper: { kind: TypeMapKind.Array, sources: parameters, targets: args } });
  return checker.getTypeOfSymbol(instance);
}

export function modifiersOf(declaration: ts.Declaration | undefined): ts.ModifierFlags {
  if (!declaration) return ts.ModifierFlags.None;
  const name = ts.getNameOfDeclaration(declaration);
  return name && ts.isPrivateIdentifier(name) ? ts.ModifierFlags.Private : ts.getCombinedModifierFlags(declaration);
}

export function isReadonly(member: ts.Symbol): boolean {
  if (getCheckFlags(member) & CheckFlags.Readonly) return true;
  if (member.flags & ts.SymbolFlags.Accessor) return !(member.flags & ts.SymbolFlags.SetAccessor);
  return Boolean(modifiersOf(member.valueDeclaration) & ts.ModifierFlags.Readonly);
}

export function isOptional(member: ts.Symbol): boolean {
  return Boolean(member.flags & ts.SymbolFlags.Optional);
}

export function isObject(type: ts.Type): boolean {
  return type.isIntersection() ? type.types.every(isObject) : Boolean(type.flags & ts.TypeFlags.Object);
}

/** Whether a type, such as a conditional one, has no meaning until its type arguments are known. */
export function isDeferred(type: ts.Type): boolean {
  if (type.isUnionOrIntersection()) return type.types.some(isDeferred);
  const { Conditional, IndexedAccess, Index, Substitution } = ts.TypeFlags;
  return Boolean(type.flags & (Conditional | IndexedAccess | Index | Substitution));
}

/** The members of a union. Any other type is its own only member, and `never` has none. */
export function variantsOf(type: ts.Type): readonly ts.Type[] {
  return type.isUnion() ? type.types : type.flags & ts.TypeFlags.Never ? [] : [type];
}

/** The generic class or interface that a type instantiates, or else the type. */
export function targetOf(type: ts.Type): ts.Type {
  const isReference =
    type.flags & ts.TypeFlags.Object && (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference;
  return isReference ? (type as ts.TypeReference).target : type;
}

/** A type, and all that it extends or intersects. */
export function ancestryOf(type: ts.Type): ts.Type[] {
  const parents = type.isIntersection() ? type.types : (targetOf(type).getBaseTypes() ?? []);
  return [type, ...parents.flatMap(ancestryOf)];
}

/** Whether only instances of its class fit a type. */
export function isNominal(type: ts.Type): boolean {
  return type
    .getProperties()
    .some((member) => modifiersOf(member.valueDeclaration) & ts.ModifierFlags.NonPublicAccessibilityModifier);
}

export function resolveAlias(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

/** The elements of an array or a tuple, or a function's parameters. */
export interface Elements {
  fixed: ts.Type[];
  required: number;
  rest?: ts.Type;
  isReadonly?: boolean;
}

export function elementsOf(checker: ts.TypeChecker, type: ts.Type): Elements | undefined {
  if (!checker.isArrayType(type) && !checker.isTupleType(type)) return undefined;
  const types = checker.getTypeArguments(type as ts.TypeReference);
  if (checker.isArrayType(type))
    return { fixed: [], required: 0, rest: types[0], isReadonly: type.symbol.name === "ReadonlyArray" };
  const { fixedLength, minLength, elementFlags, readonly } = targetOf(type) as ts.TupleType;
  const rest = fixedLength < elementFlags.length ? types[fixedLength] : undefined;
  return { fixed: types.slice(0, fixedLength), required: minLength, rest, isReadonly: readonly };
}

/** `apply` puts in the signature's type arguments. */
export function parametersOf(
  checker: ts.TypeChecker,
  signature: ts.Signature,
  apply: (type: ts.Type) => ts.Type,
): Elements {
  const elements: Elements = { fixed: [], required: 0 };
  for (const parameter of signature.parameters) {
    const type = apply(checker.getTypeOfSymbol(parameter));
    const declaration = parameter.valueDeclaration as ts.ParameterDeclaration | undefined;
    if (declaration?.dotDotDotToken) {
      const { fixed, required, rest } = elementsOf(checker, type) ?? { fixed: [], required: 0, rest: type };
      return { fixed: [...elements.fixed, ...fixed], required: elements.required + required, rest };
    }
    elements.fixed.push(type);
    if (!declaration?.questionToken) elements.required = elements.fixed.length;
  }
  return elements;
}
