import { basename } from "node:path";
import { expect, test } from "vitest";
import { checkImports } from "../imports/check.js";
import { workspaceWith } from "./fixture.js";

const ACP = "@agentclientprotocol/sdk";
const SDK = "@holdfast/agent-connection";
const SHELL = "@holdfast/shell-agent";
const DAEMON = "@holdfast/daemon";
const devDependencies = { [ACP]: "1.0.0", [SHELL]: "workspace:*", [DAEMON]: "workspace:*" };

function check(file: string, source: string, manifest: object = { devDependencies }) {
  const path = file.split("/src/")[0] ?? "";
  const text = JSON.stringify({ name: `@holdfast/${basename(path)}`, ...manifest });
  return checkImports(workspaceWith({ [`${path}/package.json`]: text, [file]: source }));
}

test.each([
  ["packages/protocol/src/a.ts", `import type { A } from "${ACP}"; export type { B } from "${ACP}";`],
  ["packages/protocol/src/a.ts", `type A = import("${ACP}").A; import "node:fs"; // import "zod"`],
  ["packages/daemon/src/a.ts", `import.meta.resolve("${SHELL}/program"); import "${DAEMON}/package.json";`],
  ["packages/daemon/src/deep/a.ts", `createRequire(import.meta.url).resolve("${SHELL}/program"); import "../b.js";`],
  ["apps/cli/src/commands/run.ts", `import { runDaemon } from "${DAEMON}";`],
  ["apps/cli/src/sessions/a.ts", `import "../output/text.js"; import "../context.js"; import "./b.js";`],
  ["packages/testkit/src/a.ts", `import "${DAEMON}"; import "${ACP}";`],
])("%s may hold: %s", (file, source) => {
  expect(check(file, source)).toEqual([]);
});

test.each([
  ["packages/protocol/src/a.ts", `import { A } from "${ACP}";`, "only as `import type`"],
  ["packages/protocol/src/a.ts", `import { type A } from "${ACP}";`, "only as `import type`"],
  ["packages/protocol/src/a.ts", `export * from "${ACP}";`, "only as `import type`"],
  ["packages/holder/src/a.ts", `import type { A } from "@holdfast/protocol";`, "not allowed"],
  ["packages/store/src/a.ts", `export { A } from "${DAEMON}";`, "not allowed"],
  ["packages/store/src/a.ts", `type A = import("${DAEMON}").A;`, "not allowed"],
  ["packages/agent-connection/src/a.ts", `await import("zod/mini");`, "not allowed"],
  ["packages/lifeboat/src/a.cts", `require("zod");`, "not allowed"],
  ["packages/lifeboat/src/a.ts", `createRequire(import.meta.url)("zod");`, "not allowed"],
  ["packages/sdk-features/src/a.ts", `import "fs";`, "not allowed"],
  ["packages/daemon/src/a.ts", `import "${SHELL}/program";`, "only to resolve"],
  ["packages/daemon/src/a.ts", `import.meta.resolve("${SHELL}");`, "only to resolve"],
  ["apps/cli/src/main.ts", `import "${DAEMON}";`, "only under src/commands"],
  ["packages/daemon/src/a.ts", `import "../../daemon-client/src/index.js";`, "outside the package"],
  ["packages/daemon/src/a.ts", `import "@holdfast/store";`, "missing from package.json"],
  ["packages/daemon/src/a.ts", "await import(name);", "cannot be checked"],
  ["apps/cli/src/output/a.ts", `import "../terminal/form.js";`, "is above output"],
  ["apps/cli/src/context.ts", `import type { A } from "./sessions/a.js";`, "is above context"],
  ["apps/cli/src/terminal/deep/a.ts", `await import("../../commands/ls.js");`, "is above terminal"],
  ["apps/cli/src/main.ts", `import "./stranger/a.js";`, "needs a place for stranger"],
  ["packages/stranger/src/a.ts", "", "no row"],
])("%s may not hold: %s", (file, source, fault) => {
  expect(check(file, source)).toEqual([expect.stringContaining(fault)]);
});

test.each([
  ["packages/holder", { dependencies: { "@holdfast/protocol": "workspace:*" } }, "not allowed"],
  ["packages/daemon-client", { peerDependencies: { zod: "1.0.0" } }, "not allowed"],
  ["packages/daemon", { dependencies: { "@holdfast/store": "workspace:^" } }, "pinned exactly"],
  ["packages/protocol", { dependencies: { [ACP]: "^1.0.0" } }, "pinned exactly"],
  ["apps/comet", { dependencies: { [SDK]: "workspace:*" } }, "peer dependency"],
])("%s may not declare %j", (path, manifest, fault) => {
  expect(check(`${path}/src/a.ts`, "", manifest)).toEqual([expect.stringContaining(fault)]);
});
