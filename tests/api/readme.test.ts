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

test("the README's example refuses a daemon without the proof", async () => {
  const { older, relay } = await olderRig([CORRELATED]);
  const result = await runExample({ HOLDFAST_SOCKET: older.socketPath });
  expect(result).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("CapabilityError") });
  expect(relay.commands).toEqual([]);
});
