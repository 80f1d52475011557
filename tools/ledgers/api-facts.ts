// TypeScript 7 has no compiler API, so the reports are parsed with version 6.
import ts from "typescript-api";

/**
 * An API report as a set of statements, such that a compatible change only adds some: a new export, member, optional
 * parameter or member of a union.
 */
function factsOf(report: string): Set<string> {
  const code = /```ts\n([\s\S]*)```/.exec(report)?.[1] ?? "";
  const file = ts.createSourceFile("report.d.ts", code, ts.ScriptTarget.Latest, true);
  const printer = ts.createPrinter({ removeComments: true });
  const textOf = (node: ts.Node): string => printer.printNode(ts.EmitHint.Unspecified, node, file).replace(/\s+/g, " ");
  const facts = new Set<string>();

  function addType(path: string, type: ts.TypeNode | undefined): void {
    if (!type) return;
    if (ts.isParenthesizedTypeNode(type)) addType(path, type.type);
    else if (ts.isUnionTypeNode(type) || ts.isIntersectionTypeNode(type)) {
      for (const member of type.types) addType(path, member);
    } else if (ts.isTypeLiteralNode(type)) addMembers(`${path}${tagOf(type)}`, type.members);
    else if (textOf(type) === "Record<never, never>") addMembers(path, []);
    else if (ts.isFunctionTypeNode(type)) addSignature(path, type);
    // The sentence of an error may be improved: its code is the promise.
    else facts.add(`${path}: ${textOf(type).replace(/^"\S+ .*"$/, "string")}`);
  }

  /** Tells the objects of a union apart by their first literal field. */
  function tagOf({ members }: ts.TypeLiteralNode): string {
    const [first] = members;
    const isTag =
      first && ts.isPropertySignature(first) && first.type && /^"\S+"$|^true$|^false$/.test(textOf(first.type));
    return isTag ? `{${textOf(first)}}` : "";
  }

  function addSignature(path: string, { parameters, type }: ts.SignatureDeclarationBase): void {
    const required = parameters.filter((parameter) => !parameter.questionToken && !parameter.dotDotDotToken);
    // A parameter may become optional, and so every count from the required ones up is a way to call it.
    for (let count = required.length; count <= parameters.length; count++)
      facts.add(`${path} takes ${count} arguments`);
    for (const [index, parameter] of parameters.entries()) addType(`${path}(${index})`, parameter.type);
    addType(`${path}()`, type);
  }

  function addMembers(path: string, members: readonly (ts.TypeElement | ts.ClassElement)[]): void {
    const required: string[] = [];
    for (const member of members) {
      const isStatic = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static;
      const name = `${isStatic ? "static " : ""}${member.name ? textOf(member.name) : ts.SyntaxKind[member.kind]}`;
      const isOptional = "questionToken" in member && member.questionToken;
      if (!isOptional) required.push(name);
      const memberPath = `${path}.${name}${isOptional ? "?" : ""}`;
      facts.add(memberPath);
      if (!(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier))
        facts.add(`${memberPath} is public`);
      if (ts.isFunctionLike(member)) addSignature(memberPath, member);
      else if (ts.isPropertySignature(member) || ts.isPropertyDeclaration(member)) addType(memberPath, member.type);
    }
    // Callers write these objects, so a new field that is required would break them.
    if (/(Options|Params|\.params)$/.test(path)) facts.add(`${path} requires [${required.sort()}]`);
  }

  for (const statement of file.statements) {
    if (statement.getFullText().includes("// @internal")) continue;
    const declarations = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [statement];
    for (const declaration of declarations as readonly ts.NamedDeclaration[]) {
      if (
        ts.isExportDeclaration(declaration) &&
        declaration.exportClause &&
        ts.isNamedExports(declaration.exportClause)
      ) {
        for (const { name } of declaration.exportClause.elements) facts.add(`export ${name.text}`);
      }
      if (!declaration.name) continue;
      const name = textOf(declaration.name);
      if (ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Export) facts.add(`export ${name}`);
      const generics = (declaration as ts.InterfaceDeclaration).typeParameters ?? [];
      const fewest = [...generics].filter((generic) => !generic.default).length;
      // A function's type arguments are inferred, so only a type's are counted.
      if (!ts.isFunctionDeclaration(declaration)) {
        for (let count = fewest; count <= generics.length; count++) facts.add(`${name} takes ${count} type arguments`);
      }
      if (ts.isInterfaceDeclaration(declaration) || ts.isClassDeclaration(declaration)) {
        for (const parent of declaration.heritageClauses?.flatMap(({ types }) => types) ?? [])
          facts.add(`${name} extends ${textOf(parent)}`);
        addMembers(name, declaration.members);
      } else if (ts.isFunctionDeclaration(declaration)) addSignature(name, declaration);
      else if (ts.isTypeAliasDeclaration(declaration)) addType(name, declaration.type);
      else if (ts.isVariableDeclaration(declaration)) {
        const { type, initializer } = declaration;
        if (initializer) facts.add(`${name} = ${textOf(initializer)}`);
        // A frozen list, such as the registry, may grow at its end.
        const list =
          type && ts.isTypeOperatorNode(type) && ts.isTupleTypeNode(type.type) ? type.type.elements : undefined;
        if (list) for (const [index, element] of list.entries()) addType(`${name}[${index}]`, element);
        else addType(name, type);
      }
    }
  }
  return facts;
}

/** What a released report promised, and the current one does not. */
export function brokenPromises(released: string, current: string): string[] {
  const kept = factsOf(current);
  return [...factsOf(released)].filter((fact) => !kept.has(fact));
}
