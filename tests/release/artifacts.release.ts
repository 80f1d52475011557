// These build and install HEAD, so uncommitted changes play no part.
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { compareReceipts, packCommit } from "../../tools/release/receipt.js";
import { git, run } from "../../tools/release/run.js";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";
import { codeIn, expectWorkingCommand, newUser } from "./installed.js";

const LONG = 1_200_000;
const scratch = mkdtempSync(join(tmpdir(), "holdfast-artifacts-"));
const packed = join(scratch, "packed");
const verify = () => run("npm", ["run", "--silent", "release:verify", "--", packed]);
let receipt: Awaited<ReturnType<typeof packCommit>>;
const cliVersion = () => receipt.packages.find(({ name }) => name === "@holdfast/cli").version;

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
      ...Object.keys(manifest.exports).filter((subpath) => manifest.exports[subpath].types),
      "--no-definitely-typed",
    ]);
    expect(report).toMatch(/node16 \(from ESM\).*🟢/);
  }
});

test("every tarball has its README", async () => {
  for (const { name, file } of receipt.packages)
    expect(await run("tar", ["-xzOf", join(packed, file), "package/README.md"])).toMatch(new RegExp(`^# ${name}\\n`));
});

/** A user with an app that has the tarballs where the README's `release:pack` puts them. */
async function userWithApp() {
  const user = await newUser();
  const app = join(user.root, "app");
  cpSync(packed, join(app, "vendor"), { recursive: true });
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  writeFileSync(join(app, "app.js"), codeIn("README.md", "connect("));
  return { user, app };
}

test("the packed packages work when they are installed with npm, as the README says", { timeout: LONG }, async () => {
  const { user, app } = await userWithApp();
  const [, install] = codeIn("README.md", "release:pack").split("\n");
  await user.install(install.replace("~/app", "app"), user.root);
  expect(await user.run(process.execPath, [join(app, "app.js")])).toBe("hello\n");

  const release = codeIn("docs/upgrades.md", "--prefix next").replace(/^holdfast-lifeboat .*/m, "");
  await user.install(release, app);
  await expectWorkingCommand(user, join(app, "node_modules/.bin"), join(app, "next"), cliVersion());
});

test("an app that pnpm installed starts its own daemon", { timeout: LONG }, async () => {
  const { user, app } = await userWithApp();
  await user.install(codeIn("docs/sdk.md", "pnpm add").replace(/^pnpm/m, `sh "${WORKSPACE_ROOT}/tools/pnpm.sh"`), app);
  expect(await user.run(process.execPath, [join(app, "app.js")])).toBe("hello\n");
});

test("the command works when it is installed from git, as the README says", { timeout: LONG }, async () => {
  const user = await newUser();
  const prefix = join(user.root, "prefix");
  await user.install(`${codeIn("README.md", "git+file").trim()} --prefix "${prefix}"`, WORKSPACE_ROOT);
  // A deploy of the URL would give these same files, after a second build.
  const release = join(user.root, "release");
  cpSync(join(prefix, "lib"), join(release, "lib"), { recursive: true, verbatimSymlinks: true });
  cpSync(join(prefix, "bin"), join(release, "bin"), { recursive: true, verbatimSymlinks: true });
  await expectWorkingCommand(user, join(prefix, "bin"), release, cliVersion());
});
