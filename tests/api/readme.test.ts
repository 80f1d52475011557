import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { CLI, sandbox } from "../cli/sandbox.js";
import { CORRELATED, olderRig } from "./rig.js";

const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
const example = /^```js\n(.*?)\n```$/ms.exec(readme)?.[1] ?? "";

function runExample(env: Record<string, string>) {
  const { node, project } = sandbox();
  mkdirSync(join(project, "node_modules", "@holdfast"), { recursive: true });
  const sdk = fileURLToPath(new URL("../../packages/agent-connection", import.meta.url));
  symlinkSync(sdk, join(project, "node_modules", "@holdfast", "agent-connection"));
  writeFileSync(join(project, "example.mjs"), example);
  return node(["example.mjs"], { env: { HOLDFAST_BIN: CLI, ...env } }).done;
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
