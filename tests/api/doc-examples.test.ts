import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CAPABILITIES } from "@holdfast/protocol";
import { expect, test } from "vitest";
import { sandbox } from "../cli/sandbox.js";
import { codeBlocks, inRoot, PAGES, under } from "../manual/pages.js";

const packages = [...under("packages"), ...under("apps")].filter((path) => existsSync(inRoot(path, "package.json")));

/** What an example that goes on from an earlier one may use. */
const GIVEN = `
declare const client: import("@holdfast/agent-connection").HoldfastClient;
declare const session: import("@holdfast/agent-connection").Session;
declare const text: string, requestId: string;
declare let savedCursor: import("@holdfast/agent-connection").TranscriptCursor | undefined;
`;

/** An editor offers a union's literals, so each name must be one of them, and not only a string. */
const COMPLETIONS = `
import * as sdk from "@holdfast/agent-connection";
type Offered<Name> = Name extends unknown ? (string extends Name ? never : Name) : never;
${JSON.stringify(CAPABILITIES)} satisfies Offered<NonNullable<sdk.OpenOptions["require"]>[number]>[];
declare const error: unknown, anyName: string;
declare const code: sdk.ConnectErrorCode | sdk.TurnErrorCode | sdk.AgentConfigErrorCode | sdk.DaemonAgentConnectionErrorCode
  | (sdk.CapabilityError | sdk.DaemonCommandError | sdk.DaemonClientError | sdk.DaemonInboundFrameTooLargeError)["code"];
if (error instanceof sdk.HoldfastError) {
  code satisfies Offered<typeof error.code>;
  // @ts-expect-error
  "no_such_code" satisfies Offered<typeof error.code>;
  console.log(error.code === "a_later_code");
}
await client.open({ require: [anyName] });
new sdk.HoldfastError(anyName, "") satisfies sdk.HoldfastError;
`;

/** The contributors' page shows one entry of a table in the protocol's source. */
function asModule(code: string) {
  if (!/^\w+: command\(/.test(code)) return `${code}\nexport {};`;
  const types = (file: string) => JSON.stringify(inRoot("packages/protocol/dist/types", `${file}.js`));
  return `import { fields, integer, optional } from ${types("checks")};
import { id } from ${types("common-fields")};
import { command, typeOf } from ${types("descriptor")};
import { type SearchResult, UPKEEP } from "@holdfast/protocol";
export default { ${code} };`;
}

test("every example in the docs compiles in strict TypeScript, where codes and capabilities complete", () => {
  const { project } = sandbox();
  mkdirSync(join(project, "node_modules", "@holdfast"), { recursive: true });
  symlinkSync(inRoot("node_modules", "@types"), join(project, "node_modules", "@types"));
  for (const path of packages) {
    const { name } = JSON.parse(readFileSync(inRoot(path, "package.json"), "utf8"));
    symlinkSync(inRoot(path), join(project, "node_modules", name));
  }
  const examples = PAGES.flatMap((page) =>
    codeBlocks(page)
      .filter(({ language }) => /^(js|ts|javascript|typescript)$/.test(language))
      // `npm test` does not install Temporal's packages, so tests/temporal checks these.
      .filter(({ code }) => !/from "(@temporalio|@holdfast\/temporal)\//.test(code))
      .map(({ code }, index) => [`${page.replaceAll("/", "-")}-${index + 1}.mts`, asModule(code)]),
  );
  expect(examples.length).toBeGreaterThan(15);
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: "nodenext", types: ["node"] };
  const config = ["tsconfig.json", JSON.stringify({ compilerOptions })];
  for (const [file, source] of [...examples, config, ["given.d.ts", GIVEN], ["completions.mts", COMPLETIONS]])
    writeFileSync(join(project, file), source);

  const tsc = spawnSync(inRoot("node_modules", ".bin", "tsc"), ["-p", "."], { cwd: project, encoding: "utf8" });
  expect(tsc.stdout + tsc.stderr).toBe("");
  expect(tsc.status).toBe(0);
});
