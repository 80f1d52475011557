import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WORKSPACE_ROOT } from "../workspace.js";
import { workspaceWith } from "./fixture.js";

const real = (path: string) => ({ [path]: readFileSync(join(WORKSPACE_ROOT, path), "utf8") });
const VITEST = `'${join(WORKSPACE_ROOT, "node_modules/.bin/vitest")}' run --globals --root . --config '${join(WORKSPACE_ROOT, "vitest.config.ts")}'`;

/** The real script and the real vitest, around an npm that does this for `test`, and that for the next step. */
function runCi(first: string, second: string) {
  const programs = {
    "bin/npm": `#!/bin/sh\nif [ "$1" = test ]; then ${first}; else ${second}; fi`,
    "bin/chromium": "#!/bin/sh",
    "bin/git": "#!/bin/sh",
  };
  const root = workspaceWith({
    ...real(".ci/run"),
    ...real("tools/count-tests.mjs"),
    ...programs,
    "tests/good.test.ts": 'test.for([1, 2])("%i", () => {}); test.skip("skipped", () => {}); test.todo("later");',
    "tests/bad/fails.test.ts": 'test("passes", () => {}); test("fails", () => expect(1).toBe(2));',
    "tests/bad/unloadable.test.ts": 'throw new Error("no");',
  });
  for (const path of Object.keys(programs)) chmodSync(join(root, path), 0o755);
  const env = { PATH: `${join(root, "bin")}:${process.env.PATH}`, FORCE_COLOR: "1" };
  const { status, stdout } = spawnSync("bash", ["-c", "bash .ci/run 2>&1"], { cwd: root, env, encoding: "utf8" });
  return [status, ...stdout.split("\n").slice(-2)];
}

test("CI's last line sums every run's report, and a file that does not load counts as a failure", () => {
  expect(runCi(`${VITEST} good`, `${VITEST} bad`)).toEqual([1, "3 passed, 2 failed, 2 skipped", ""]);
});

test("a step that fails with no report keeps its status, and the last line is still alone", () => {
  expect(runCi("printf broken; exit 9", ":")).toEqual([9, "0 passed, 0 failed, 0 skipped", ""]);
});
