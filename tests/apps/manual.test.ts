import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { real, start } from "./rig.js";

const manual = readFileSync(new URL("../../docs/app-authors.md", import.meta.url), "utf8");

test("the examples for app authors run as written", async () => {
  const { daemon } = await real();
  const env = { PATH: process.env.PATH, HOLDFAST_SOCKET: daemon.socketPath };
  // Pylon's own directory can resolve all three packages.
  const cwd = fileURLToPath(new URL("../../apps/pylon", import.meta.url));
  const outputs = [];
  for (const [, code] of manual.matchAll(/```js\n(.*?)```/gs)) {
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", code], { cwd, env });
    outputs.push(stdout);
  }
  expect(outputs).toEqual(["correlated\n", expect.stringContaining("correlated completed hello")]);

  const commands = [...manual.matchAll(/^(comet|pylon) (.*) "(.*)"\n# (.*\n)/gm)];
  expect(commands).toHaveLength(2);
  for (const [, app, words, text, shown] of commands) {
    expect((await start(app, [...words.split(" "), text], { env })).stdout).toBe(shown);
  }
});
