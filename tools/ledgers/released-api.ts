/** Holds a build's declarations to a release's: all that a program could import, and all that it could reach from there. */
import ts from "typescript-api";
import { type EntryPoint, entryPointsOf } from "../entry-points.js";
import { type Break, broken, distinct, under } from "./breaks.js";
import type { Build } from "./build.js";
import { loadDeclarations, resolveAlias, variantsOf } from "./compiler.js";
import { type Generic, restrictions, TypeComparison } from "./type-comparison.js";

interface Export {
  path: string;
  before: ts.Symbol;
  after: ts.Symbol;
}

const entryPointsIn = (build: Build): EntryPoint[] => [...build.values()].flatMap(entryPointsOf);

function moduleOf(program: ts.Program, file: string): ts.Symbol {
  const source = program.getSourceFile(file);
  const module = source && program.getTypeChecker().getSymbolAtLocation(source);
  if (!module) throw new Error(`${file} is missing or exports nothing. Check its package's exports, and build again.`);
  return module;
}

/** What worked for a program with the released packages, and does not with the current ones. */
export function brokenApi(released: Build, current: Build): string[] {
  const [before, after] = [entryPointsIn(released), entryPointsIn(current)];
  const program = loadDeclarations([...before, ...after].flatMap(({ types }) => types ?? []));
  const checker = program.getTypeChecker();
  const breaks: Break[] = [];
  const values: Export[] = [];
  const types: Export[] = [];

  function pairExports(prefix: string, was: ts.Symbol, now: ts.Symbol): void {
    // A class that is exported with `export type` is no property of its module.
    const hasValue = (module: ts.Symbol, name: string): boolean =>
      checker.getPropertyOfType(checker.getTypeOfSymbol(module), name) !== undefined;
    const kept = new Map(checker.getExportsOfModule(now).map((each) => [each.name, resolveAlias(checker, each)]));
    for (const exported of checker.getExportsOfModule(was)) {
      const { name } = exported;
      const [path, before, after] = [prefix + name, resolveAlias(checker, exported), kept.get(name)];
      if (!after?.declarations) breaks.push(...under(path, broken("is no longer exported")));
      else {
        if (hasValue(was, name)) {
          if (hasValue(now, name)) values.push({ path, before, after });
          else breaks.push(...under(path, broken("is no longer exported as a value")));
        }
        if (before.flags & ts.SymbolFlags.Type) {
          if (after.flags & ts.SymbolFlags.Type) types.push({ path, before, after });
          else breaks.push(...under(path, broken("is no longer exported as a type")));
        }
        if (before.flags & ts.SymbolFlags.Module) pairExports(`${path}.`, before, after);
      }
    }
  }

  for (const { specifier, types } of before) {
    const kept = after.find((each) => each.specifier === specifier);
    if (!kept) breaks.push(...under(specifier, broken("can no longer be imported")));
    else if (types && !kept.types) breaks.push(...under(specifier, broken("no longer has types")));
    else if (types && kept.types)
      pairExports(`${specifier}: `, moduleOf(program, types), moduleOf(program, kept.types));
  }

  const classes = values.filter(({ before, after }) => before.flags & after.flags & ts.SymbolFlags.Class);
  const comparison = new TypeComparison(checker, new Map(classes.map(({ before, after }) => [before, after])));
  for (const { path, before, after } of values) {
    const found = comparison.compare(checker.getTypeOfSymbol(before), checker.getTypeOfSymbol(after), "output");
    breaks.push(...under(path, [...restrictions(before.valueDeclaration, after.valueDeclaration), ...found]));
  }

  function genericOf(symbol: ts.Symbol): Generic {
    const declaration = symbol.declarations?.find(
      (each) => ts.isTypeAliasDeclaration(each) || ts.isInterfaceDeclaration(each) || ts.isClassDeclaration(each),
    );
    const nodes = declaration ? ts.getEffectiveTypeParameterDeclarations(declaration) : [];
    return { parameters: nodes.map((node) => checker.getTypeAtLocation(node)), declaration };
  }

  // A type is held to the use that the values make of it: options may take more, and a result may have more.
  const uses = types.map((each) => {
    const directions = comparison.directionsOf(checker.getDeclaredTypeOfSymbol(each.before));
    return { ...each, directions: directions.length > 0 ? directions : ["output" as const] };
  });
  for (const { path, before, after, directions } of uses) {
    const [was, now] = [checker.getDeclaredTypeOfSymbol(before), checker.getDeclaredTypeOfSymbol(after)];
    const found = comparison.generics(genericOf(before), genericOf(after), "output", (applyReleased, applyCurrent) =>
      directions.flatMap((direction) => comparison.compare(applyReleased(was), applyCurrent(now), direction)),
    );
    breaks.push(...under(path, found));
  }
  return distinct(breaks).map(({ path, problem }) => `${path.join("")} ${problem}`);
}

/** The commands of a build's wire, from its protocol's `CommandType`. */
export function wireCommandsOf(build: Build): string[] {
  const file = entryPointsIn(build).find(({ specifier }) => specifier === "@holdfast/protocol")?.types ?? "";
  const program = loadDeclarations([file]);
  const checker = program.getTypeChecker();
  const symbol = checker.tryGetMemberInModuleExports("CommandType", moduleOf(program, file));
  const variants = symbol ? variantsOf(checker.getDeclaredTypeOfSymbol(symbol)) : [];
  const names = variants.flatMap((each) => (each.isStringLiteral() ? each.value : []));
  if (names.length === 0) throw new Error(`${file} exports no CommandType that lists the wire's commands.`);
  return names;
}
