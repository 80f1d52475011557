import { type ESTree, parseSync, Visitor } from "rolldown/utils";

/** One mention of a module in a source file. */
export interface Reference {
  /** Undefined if it is computed at run time. */
  specifier: string | undefined;
  use: "code" | "types" | "path";
}

/** Every module that `source` imports, requires or resolves. Throws if it does not parse. */
export function scanReferences(file: string, source: string): Reference[] {
  const { program, errors } = parseSync(file, source);
  if (errors[0]) throw new Error(`${file}: ${errors[0].message}`);

  const references: Reference[] = [];
  const add = (node: ESTree.Node | undefined, use: Reference["use"]): void => {
    references.push({ specifier: node?.type === "Literal" ? String(node.value) : undefined, use });
  };
  // `import { type A }` counts as code: under `verbatimModuleSyntax` it still loads the module.
  const useOf = (kind: string | null | undefined): Reference["use"] => (kind === "type" ? "types" : "code");

  new Visitor({
    ImportDeclaration: (node) => add(node.source, useOf(node.importKind)),
    ExportAllDeclaration: (node) => add(node.source, useOf(node.exportKind)),
    ExportNamedDeclaration: (node) => node.source && add(node.source, useOf(node.exportKind)),
    ImportExpression: (node) => add(node.source, "code"),
    TSImportType: (node) => add(node.source, "types"),
    TSExternalModuleReference: (node) => add(node.expression, "code"),
    CallExpression({ callee, arguments: [first] }) {
      if (isRequire(callee)) add(first, "code");
      else if (callee.type === "MemberExpression" && isNamed(callee.property, "resolve")) {
        if (callee.object.type === "MetaProperty" || isRequire(callee.object)) add(first, "path");
      }
    },
  }).visit(program);
  return references;
}

function isRequire(node: ESTree.Node): boolean {
  return isNamed(node, "require") || (node.type === "CallExpression" && isNamed(node.callee, "createRequire"));
}

function isNamed(node: ESTree.Node, name: string): boolean {
  return node.type === "Identifier" && node.name === name;
}
