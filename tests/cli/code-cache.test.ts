import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "./sandbox.js";

test("compiled code is kept once, and an entry that is spoilt or open to others is replaced", async () => {
  const { root, run } = sandbox();
  const directory = join(root, ".cache/holdfast/code");
  const prompt = async (env = {}) =>
    expect(await run(["prompt", "echo hello"], { env })).toMatchObject({ code: 0, stdout: "hello\n" });

  await prompt({ NODE_DISABLE_COMPILE_CACHE: "1" });
  await prompt({ XDG_CACHE_HOME: "/dev/null/unusable" });
  expect(existsSync(directory)).toBe(false);

  await prompt();
  const entry = join(directory, readdirSync(directory)[0]);
  const isKeptAfter = async (change: () => void) => {
    change();
    const { ino } = statSync(entry);
    await prompt();
    return statSync(entry).ino === ino;
  };
  expect(await isKeptAfter(() => {})).toBe(true);
  expect(await isKeptAfter(() => writeFileSync(entry, "spoilt"))).toBe(false);
  // Its header and length are still right, which is all that V8 checks.
  expect(await isKeptAfter(() => writeFileSync(entry, readFileSync(entry).fill(0, 4096, 16384)))).toBe(false);
  expect(await isKeptAfter(() => chmodSync(entry, 0o666))).toBe(false);
  expect(readdirSync(directory)).toHaveLength(1);
});
