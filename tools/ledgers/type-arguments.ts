import ts from "typescript-api";
import { isDeferred, resolveAlias, variantsOf } from "./compiler.js";

/**
 * Lists of type arguments that together show what a generic declaration means, however it is spelled: its own
 * parameters, their constraints, and each case that it tells apart, such as the name of each command.
 */
export function sampleArguments(
  checker: ts.TypeChecker,
  parameters: readonly ts.Type[],
  declaration: ts.Node | undefined,
): (readonly ts.Type[])[] {
  if (parameters.length === 0) return [[]];
  const widest = parameters.map((each) => checker.getBaseConstraintOfType(each) ?? checker.getUnknownType());
  const tested = declaration ? testedTypes(checker, declaration) : [];
  const cases = widest.flatMap((constraint, index) => {
    const other = constraint.flags & ts.TypeFlags.String ? [checker.getStringLiteralType("any_other")] : [];
    return [...new Set([...variantsOf(constraint), ...tested, ...other])]
      .filter((each) => each !== constraint && checker.isTypeAssignableTo(each, constraint))
      .map((each) => widest.with(index, each));
  });
  return [parameters, widest, ...cases];
}

/** What the conditional types of a declaration test for, with those of the generic aliases that it uses. */
function testedTypes(checker: ts.TypeChecker, declaration: ts.Node): ts.Type[] {
  const tested: ts.Type[] = [];
  const declarations = new Set([declaration]);
  function visit(node: ts.Node): void {
    if (ts.isConditionalTypeNode(node)) tested.push(...variantsOf(checker.getTypeFromTypeNode(node.extendsType)));
    const name = ts.isTypeReferenceNode(node) ? node.typeName : ts.isImportTypeNode(node) ? node.qualifier : undefined;
    const symbol = name && (node as ts.NodeWithTypeArguments).typeArguments && checker.getSymbolAtLocation(name);
    const alias = symbol && resolveAlias(checker, symbol).declarations?.find(ts.isTypeAliasDeclaration);
    if (alias) declarations.add(alias);
    ts.forEachChild(node, visit);
  }
  for (const each of declarations) visit(each);
  return tested.filter((each) => !isDeferred(each) && !each.isTypeParameter());
}
