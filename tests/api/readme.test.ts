import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";
import { sandbox } from "../cli/sandbox.js";
import { CORRELATED, olderRig } from "./rig.js";

const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
const example = /^```js\n(.*?)\n```$/ms.exec(readme)?.[1] ?? "";

function runExample(env: Record<string, string>) {
  const { node, project } = sandbox();
  mkdirSync(join(project, "node_modules", "@holdfast"), { recursive: true });
  for (const path of ["packages/agent-connection", "apps/cli"])
    symlinkSync(join(WORKSPACE_ROOT, path), join(project, "node_modules", "@holdfast", basename(path)));
  writeFileSync(join(project, "example.mjs"), example);
  return node(["example.mjs"], { env }).done;
}

test("the README's example has at most ten lines, and runs a turn", async () => {
  expect(example.split("\n").length).toBeLessThanOrEqual(10);
  expect(await runExample({})).toEqual({ code: 0, stdout: "hello\n", stderr: "" });
});

test("the README's example also runs on a daemon without correlated prompts", async () => {
  const { older } = await olderRig([CORRELATED]);
  expect(await runExample({ HOLDFAST_SOCKET: older.socketPath })).toEqual({ code: 0, stdout: "hello\n", stderr: "" });
});
