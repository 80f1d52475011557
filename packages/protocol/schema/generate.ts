// Writes dist/schema.json from the declarations in dist/types. It is the last step of this package's build.
import { writeFileSync } from "node:fs";
import ts from "typescript-api";
import { traitsOf } from "../src/commands.js";
import { reference, type Schema, TypeSchemas } from "./type-schemas.js";

const ENTRY = "dist/types/index.d.ts";

const options = { strict: true, module: ts.ModuleKind.NodeNext, lib: ["lib.es5.d.ts"], types: [] };
const program = ts.createProgram([ENTRY], options);
const checker = program.getTypeChecker();
const entry = checker.getSymbolAtLocation(program.getSourceFile(ENTRY) as ts.SourceFile) as ts.Symbol;
const schemas = new TypeSchemas(checker);
const { definitions } = schemas;

function exported(name: string): ts.Type {
  return checker.getDeclaredTypeOfSymbol(checker.tryGetMemberInModuleExports(name, entry) as ts.Symbol);
}

function partOf(command: ts.Symbol, part: "params" | "result"): ts.Type {
  return checker.getTypeOfSymbol(checker.getTypeOfSymbol(command).getProperty(part) as ts.Symbol);
}

const commands: Schema[] = [];
const results: Schema[] = [];
for (const command of exported("Commands").getProperties()) {
  const { name } = command;
  const { capability, effect, answersLate, actsOnConversation } = traitsOf(name);
  definitions[`${name}.command`] = {
    ...schemas.descriptionOf(command),
    ...schemas.objectOf(partOf(command, "params"), { type: { const: name } }),
    "x-traits": { capability, effect, answersLate, actsOnConversation },
  };
  commands.push(reference(`${name}.command`));

  const result = partOf(command, "result");
  if (result.flags & ts.TypeFlags.Undefined) continue;
  definitions[`${name}.result`] = schemas.of(result);
  const response = { type: { const: "response" }, command: { const: name }, success: { const: true } };
  results.push({
    if: { properties: response, required: Object.keys(response) },
    // biome-ignore lint/suspicious/noThenProperty: It is JSON Schema's keyword.
    then: { properties: { data: reference(`${name}.result`) }, required: ["data"] },
  });
}

definitions.CommandFrame = schemas.objectOf(exported("CommandFrame"), { command: { anyOf: commands } });
for (const name of ["DaemonFrame", "LogEvent"]) schemas.of(exported(name));
definitions.DaemonFrame = { ...definitions.DaemonFrame, type: "object", allOf: results };

const schema = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  title: "A frame of Holdfast's protocol",
  anyOf: [reference("CommandFrame"), reference("DaemonFrame")],
  $defs: definitions,
};
writeFileSync("dist/schema.json", `${JSON.stringify(schema, null, 2)}\n`);
