import { expect, test } from "vitest";
import { run } from "../tools/release/run.js";

// A first run builds every release, so the limit on a hang is long.
test("every pairing of published SDKs and daemons works or refuses as expected", { timeout: 1_200_000 }, async () => {
  const output = await run(process.execPath, ["--import", "tsx", "compat/main.ts"]);
  console.log(output);
  expect(output).toMatch(/^\| current +\| fallback: offer +\|.* correlated /m);
  expect(output).not.toContain("RED");
});
