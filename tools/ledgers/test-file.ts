import ts from "typescript-api";

const SWITCHES = ["skip", "skipIf", "runIf", "todo", "only", "fails"];

/** The titles that a test file declares, and whether it switches any test off. Comments and other strings are no titles. */
export function scanTestFile(text: string): { titles: Set<string>; hasSwitch: boolean } {
  const titles = new Set<string>();
  let hasSwitch = false;
  function visit(node: ts.Node): void {
    if (ts.isPropertyAccessExpression(node) && SWITCHES.includes(node.name.text)) hasSwitch = true;
    if (ts.isCallExpression(node) && /^(test|it|describe)\b/.test(node.expression.getText())) {
      const [title, options] = node.arguments;
      if (title && ts.isStringLiteralLike(title)) titles.add(title.text);
      const fields = options && ts.isObjectLiteralExpression(options) ? [...options.properties] : [];
      if (fields.some(({ name }) => name && SWITCHES.includes(name.getText()))) hasSwitch = true;
    }
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile("file.test.ts", text, ts.ScriptTarget.Latest, true));
  return { titles, hasSwitch };
}
