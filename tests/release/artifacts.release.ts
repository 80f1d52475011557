// These build and install HEAD, so uncommitted changes play no part.
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { compareReceipts, packCommit } from "../../tools/release/receipt.js";
import { git, run } from "../../tools/release/run.js";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";

const LONG = 1_200_000;
const scratch = mkdtempSync(join(tmpdir(), "holdfast-artifacts-"));
const packed = join(scratch, "packed");
const verify = () => run("npm", ["run", "--silent", "release:verify", "--", packed]);
let receipt: Awaited<ReturnType<typeof packCommit>>;

beforeAll(async () => {
  receipt = await packCommit(await git("rev-parse", "HEAD"), packed);
  writeFileSync(join(packed, "receipt.json"), JSON.stringify(receipt));
}, LONG);
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("a later build in another directory gives the same hashes", { timeout: LONG }, async () => {
  expect(await verify()).toContain("The receipt holds");
});

test("a changed tarball, or a receipt that its commit does not give, is refused", async () => {
  const [first, ...rest] = receipt.packages;
  const path = join(packed, first.file);
  const bytes = readFileSync(path);
  onTestFinished(() => writeFileSync(path, bytes));
  appendFileSync(path, "x");
  await expect(verify()).rejects.toThrow(`${first.file} does not have the receipt's hash`);
  expect(compareReceipts({ ...receipt, packages: [{ ...first, sha256: "0" }, ...rest] }, receipt)).toHaveLength(2);
  expect(compareReceipts({ ...receipt, packages: rest, tree: "0" }, receipt)).toHaveLength(2);
});

test("every package passes publint, and every library's types pass attw", { timeout: LONG }, async () => {
  const bin = (name) => join(WORKSPACE_ROOT, "node_modules/.bin", name);
  for (const { file } of receipt.packages) {
    const path = join(packed, file);
    await expect(run(bin("publint"), ["run", "--strict", path])).resolves.toBeDefined();
    const manifest = JSON.parse(await run("tar", ["-xzOf", path, "package/package.json"]));
    if (!manifest.exports?.["."]) continue;
    const report = await run(bin("attw"), [
      path,
      "--profile",
      "esm-only",
      "--entrypoints",
      ".",
      "--no-definitely-typed",
    ]);
    expect(report).toMatch(/node16 \(from ESM\).*🟢/);
  }
});

test("holdfast runs a turn when the repository is installed from git", { timeout: LONG }, async () => {
  const project = join(scratch, "project");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  await run("npm", ["install", `git+${pathToFileURL(WORKSPACE_ROOT)}#${receipt.commit}`], project);
  const holdfast = (...args) =>
    run(join(project, "node_modules/.bin/holdfast"), ["--home", join(scratch, "home"), ...args], project);
  onTestFinished(async () => void (await holdfast("daemon", "stop", "--all")));
  expect(await holdfast("prompt", "echo from git")).toBe("from git\n");
});
