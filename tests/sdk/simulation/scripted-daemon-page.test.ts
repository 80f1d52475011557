import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

test("the example in the scripted daemon's page runs as written", () => {
  const page = readFileSync(new URL("../../../docs/scripted-daemon.md", import.meta.url), "utf8");
  const input = /^```js\n(.*?)^```$/ms.exec(page)?.[1];
  expect(input).toContain("assert.");
  const options = { input, cwd: import.meta.dirname, env: {}, encoding: "utf8", timeout: 60_000 } as const;
  expect(spawnSync(process.execPath, ["--input-type=module"], options)).toMatchObject({ status: 0, stderr: "" });
});
