// Writes all of a file's mutants into it at once, each behind a switch, so that none needs a build of its own.

import { parseAst } from "vite";

/** Each gives its first argument back without something that has to be retired. */
const RETIRING_CALLS = ["unproved", "without", "forgetSnapshot", "loseFallback"];
const COMPARISONS = ["===", "!==", "<", "<=", ">", ">=", "in"];

export function instrument(source: string, file: string, switchPath: string): string {
  const names: string[] = [];
  const textOf = (node) => source.slice(node.start, node.end);

  /** A mutant is named by its code and not its line, so that its reason outlasts edits around it. */
  function switchFor(scope: string, node, change: string) {
    const base = `${file} ${scope}: ${textOf(node).replace(/\s+/g, " ")} -> ${change}`;
    let name = base;
    for (let count = 2; names.includes(name); count++) name = `${base} (${count})`;
    names.push(name);
    return (value: string, forced: boolean) => `force(${JSON.stringify(name)}, ${value}, ${forced})`;
  }

  function rewrite(node, parent, outerScope: string): string {
    const scope = node.type === "FunctionDeclaration" ? node.id.name : outerScope;
    let code = "";
    let position = node.start;
    for (const child of childrenOf(node)) {
      if (child.start < position) continue;
      code += source.slice(position, child.start) + rewrite(child, node, scope);
      position = child.end;
    }
    code += source.slice(position, node.end);

    if (isStep(node)) return `{ if (${switchFor(scope, node, "skipped")("true", false)}) ${code} }`;
    if (isOverride(node, parent)) return `...(${switchFor(scope, node, "not set")("true", false)} && { ${code} })`;
    if (node.type === "CallExpression" && RETIRING_CALLS.includes(node.callee.name)) {
      code = `(${switchFor(scope, node, "skipped")("true", false)} ? ${code} : ${textOf(node.arguments[0])})`;
    }
    for (const forced of forcedValuesOf(node, parent)) code = switchFor(scope, node, String(forced))(code, forced);
    return code;
  }

  const body = rewrite(parseAst(source, { lang: "ts" }), undefined, "");
  return `import { declare, force } from ${JSON.stringify(switchPath)};\n${body}\ndeclare(${JSON.stringify(names)});\n`;
}

function childrenOf(node) {
  const children = Object.values<{ type?: unknown; start: number }>(node).flat();
  return children.filter((child) => typeof child?.type === "string").sort((one, other) => one.start - other.start);
}

/** A call that is made for its effect. */
function isStep(node): boolean {
  return node.type === "ExpressionStatement" && node.expression.type === "CallExpression";
}

/** A field that a transition sets over the old value's, like `recovery` in `{ ...state, recovery: undefined }`. */
function isOverride(node, parent): boolean {
  const isField = node.type === "Property" && parent.type === "ObjectExpression";
  return isField && parent.properties[0].type === "SpreadElement";
}

/** A condition is forced both ways. If it has parts, one way is to take out each part in turn. */
function forcedValuesOf(node, parent): boolean[] {
  const isLogical = (each) => each?.type === "LogicalExpression" && each.operator !== "??";
  if (parent?.test === node && parent.type !== "SwitchCase") {
    return isLogical(node) ? [node.operator === "||"] : [true, false];
  }
  if (isLogical(parent)) {
    const isPart = node.type !== "ObjectExpression" && !(isLogical(node) && node.operator === parent.operator);
    return isPart ? [parent.operator === "&&"] : [];
  }
  return node.type === "BinaryExpression" && COMPARISONS.includes(node.operator) ? [true, false] : [];
}
