import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { run } from "../tools/release/run.js";
import { WORKSPACE_ROOT } from "../tools/workspace.js";
import { type Artifact, SDK, toPublish } from "./artifacts.js";
import { EXPECTED, findUnrun, withReleases } from "./expected.js";
import { checkReleaseName } from "./world.js";

const artifact = (name: string, version: string) => ({ manifest: { name, version }, tarball: "" }) as Artifact;

test("a minor release of the SDK stays minor, and leaves the apps installable with stock", async () => {
  const root = mkdtempSync(join(tmpdir(), "compat-version-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const apps = ["apps/pylon", "apps/comet"];
  const manifestOf = (base: string, path: string) => JSON.parse(readFileSync(join(base, path, "package.json"), "utf8"));
  const write = (path: string, text: string) => {
    mkdirSync(join(root, path, ".."), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  for (const path of [...apps, "packages/agent-connection"]) {
    const { name, peerDependencies } = manifestOf(WORKSPACE_ROOT, path);
    write(`${path}/package.json`, JSON.stringify({ name, version: "0.1.0", peerDependencies }));
  }
  const config = JSON.parse(readFileSync(join(WORKSPACE_ROOT, ".changeset/config.json"), "utf8"));
  write(".changeset/config.json", JSON.stringify({ ...config, changelog: false, fixed: [["@holdfast/*"]] }));
  write(".changeset/minor.md", `---\n"${SDK}": minor\n---\n\nA feature.\n`);
  write("package.json", "{}");
  cpSync(join(WORKSPACE_ROOT, "pnpm-workspace.yaml"), join(root, "pnpm-workspace.yaml"));

  await run(join(WORKSPACE_ROOT, "node_modules/.bin/changeset"), ["version"], root);
  for (const app of apps) {
    expect(manifestOf(root, app)).toMatchObject({ version: "0.2.0", peerDependencies: { [SDK]: ">=0.1.0" } });
  }
});

test("releases may share a version of the lifeboat, and not one of the SDK", () => {
  const release = (version: string) => [artifact(SDK, version), artifact("@holdfast/lifeboat", "0.1.0")];
  const specs = toPublish([...release("0.2.0"), ...release("0.3.0")]).map(({ manifest }) => manifest.version);
  expect(specs).toEqual(["0.2.0", "0.1.0", "0.3.0"]);
  expect(() => toPublish([...release("0.2.0"), ...release("0.2.0")])).toThrow("Two releases hold");
});

test.each(["current", "prime", "no-token", "no-echo"])("a release cannot take the name %s", (name) => {
  expect(() => checkReleaseName(name)).toThrow("uses the name");
});

test("an expected cell that did not run is a fault, and Prime's only when Prime is there", () => {
  const grids = structuredClone(EXPECTED.cells);
  expect(findUnrun(grids, true)).toEqual([]);
  delete grids.comet.prime;
  delete grids.pylon.current?.prime;
  delete grids.adoption["current adopts from prime"];
  expect(findUnrun(grids, false)).toEqual([]);
  const lost = [EXPECTED.cells.comet.prime, EXPECTED.cells.adoption["current adopts from prime"]].flatMap(Object.keys);
  expect(findUnrun(grids, true)).toHaveLength(lost.length + 1);
  delete grids.pylon.current?.["no-echo"];
  expect(findUnrun(grids, false)).toEqual([expect.stringContaining("pylon, current, on the daemon no-echo")]);
});

test("a release gets the row, column and adoptions of current, apart from the cells that it has", () => {
  const grid = { old: { current: "a" }, current: { old: "b", current: "c" } };
  const adoption = { "current adopts from current": { current: "d" } };
  const cells = withReleases({ pylon: grid, comet: grid, adoption }, ["old", "new"]);
  const asCurrent = { old: "b", new: "c", current: "c" };
  expect(cells.pylon).toEqual({ old: { old: "a", new: "a", current: "a" }, new: asCurrent, current: asCurrent });
  expect(cells.comet).toEqual(cells.pylon);
  for (const row of ["new adopts from current", "current adopts from new"]) {
    expect(cells.adoption[row]).toEqual({ old: "d", new: "d", current: "d" });
  }
});
