import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("the low-level page's example runs as written", async () => {
  const page = readFileSync(new URL("../../docs/sdk-low-level.md", import.meta.url), "utf8");
  const code = /```js\n(.*?)```/s.exec(page)?.[1] ?? "";
  const options = { cwd: new URL(".", import.meta.url), env: {} };
  const output = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", code], options);
  expect(output).toEqual({ stdout: "owned\ndelivered\ncompleted\n", stderr: "" });
});
