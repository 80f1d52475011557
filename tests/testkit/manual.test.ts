import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("the examples in the testkit's page run as written", async () => {
  const page = readFileSync(new URL("../../docs/testing.md", import.meta.url), "utf8");
  const examples = [...page.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  expect(examples).toHaveLength(2);
  for (const code of examples) {
    const options = { cwd: new URL(".", import.meta.url), env: {} };
    const output = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", code], options);
    expect(output).toEqual({ stdout: "", stderr: "" });
  }
});
