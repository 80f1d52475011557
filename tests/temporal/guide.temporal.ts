import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CLI, sandbox } from "../cli/sandbox.js";
import { codeBlocks, inRoot } from "../manual/pages.js";
import { reader } from "../manual/reader.js";
import { startTemporal } from "./rig.js";

test("the guide to many hosts runs as written", async () => {
  // Its first block is the example's command, which has a test of its own.
  const [, worker, workflows, send] = codeBlocks("docs/guides/many-hosts.md").map(({ code }) => code);
  const temporal = await startTemporal();
  onTestFinished(temporal.dispose);
  const box = reader();
  const app = join(box.root, "app");
  const modules = join(app, "node_modules");
  mkdirSync(join(modules, ".bin"), { recursive: true });
  for (const scope of ["@holdfast", "@temporalio"])
    symlinkSync(inRoot("tests/temporal/node_modules", scope), join(modules, scope));
  const program = `"${process.execPath}" "${inRoot("packages/temporal/dist/holdfast-temporal.js")}"`;
  writeFileSync(join(modules, ".bin/holdfast-temporal"), `#!/bin/sh\nexec ${program} "$@"\n`, { mode: 0o755 });
  writeFileSync(join(app, "workflows.js"), workflows);
  writeFileSync(join(app, "send.mjs"), send);
  const env = { ...box.env, TEMPORAL_ADDRESS: temporal.address, HOLDFAST_BIN: CLI };

  await box.node(["-c", `exec ${worker}`], { execPath: "bash", env }).until("takes up to 8 sessions");
  const { code, stdout, stderr } = await box.node(["send.mjs"], { cwd: app, env }).done;
  expect(code, stderr).toBe(0);
  expect(stdout.trim().split("\n").sort()).toEqual(["manual done", "parser done"]);
  expect(readFileSync(join(app, "manual.patch"), "utf8")).toContain("+Shorten the manual");
  box.git("apply", join(app, "parser.patch"));
  expect(box.read("src/work.txt")).toBe("Fix the parser\n");
});

test("the reference's workflows compile in strict TypeScript", async () => {
  const { project, node } = sandbox();
  symlinkSync(inRoot("tests/temporal/node_modules"), join(project, "node_modules"));
  const examples = codeBlocks("docs/many-hosts.md").filter(({ language }) => language === "ts");
  expect(examples).not.toEqual([]);
  for (const [index, { code }] of examples.entries()) writeFileSync(join(project, `${index}.mts`), code);
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: "nodenext" };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const tsc = node(["-p", "."], { execPath: inRoot("node_modules/.bin/tsc") });
  expect(await tsc.done).toEqual({ code: 0, stdout: "", stderr: "" });
});
