// Fails if the ledgers disagree with the code, or if the code breaks a promise of a release.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { CAPABILITIES, parseCommand } from "../../packages/protocol/src/index.js";
import { PRIME_AGENT_SDK_FEATURES } from "../../packages/sdk-features/src/index.js";
import { readReleases } from "../release/releases.js";
import { git, run } from "../release/run.js";
import { readPackages, WORKSPACE_ROOT } from "../workspace.js";
import { installedBuild, workspaceBuild } from "./build.js";
import { checkChangesets, type Reports } from "./changesets.js";
import { checkLedger, checkReleasedFeatures, parseLedger } from "./features.js";
import { installRelease } from "./installed-release.js";
import { brokenApi, wireCommandsOf } from "./released-api.js";
import { commandLinesOf, lostCommands, releasedCommandLines } from "./released-commands.js";
import { lostWireCommands } from "./released-wire.js";

const LEDGER = "ledgers/features.yaml";
/** Of stock, only the SDK and the wire are promised. */
const PROMISED_BY_STOCK = ["@holdfast/agent-connection", "@holdfast/protocol"];

const read = (path: string): string => readFileSync(join(WORKSPACE_ROOT, path), "utf8");
const filesIn = (folder: string): string[] =>
  readdirSync(join(WORKSPACE_ROOT, folder)).map((name) => `${folder}/${name}`);

/** The report of a subpath, `PACKAGE.SUBPATH.api.md`, counts as part of its package's. */
async function reportsOf(paths: string[], textOf: (path: string) => string | Promise<string>): Promise<Reports> {
  const reports = new Map<string, string>();
  for (const path of paths.filter((each) => each.endsWith(".api.md")).sort()) {
    const name = `@holdfast/${basename(path).split(".")[0]}`;
    reports.set(name, (reports.get(name) ?? "") + (await textOf(path)));
  }
  return reports;
}

const ledger = parseLedger(read(LEDGER));
const reports = await reportsOf(filesIn("api"), read);
const problems = checkLedger(ledger, {
  tokens: PRIME_AGENT_SDK_FEATURES,
  capabilities: CAPABILITIES,
  packages: readPackages(WORKSPACE_ROOT).map(({ manifest }) => manifest.name),
  review: read("ledgers/upstream-review.md"),
  readTest: (file) => (file.endsWith(".test.ts") && existsSync(join(WORKSPACE_ROOT, file)) ? read(file) : undefined),
});

const current = workspaceBuild(WORKSPACE_ROOT);
const commandLines = await commandLinesOf(current);
let lastReports: Reports = new Map();
for (const release of readReleases()) {
  const { name, commit } = release;
  const isStock = name === "stock";
  const installed = await installRelease(release);
  const promised = new Map(
    [...installedBuild(installed)].filter(([each]) => !isStock || PROMISED_BY_STOCK.includes(each)),
  );
  const breaks = [
    ...brokenApi(promised, current),
    ...lostWireCommands(wireCommandsOf(promised), parseCommand),
    ...(isStock ? [] : lostCommands(await releasedCommandLines(installed), commandLines)),
  ];
  problems.push(...breaks.map((each) => `Since ${name}, ${each}.`));

  const paths = (await git("ls-tree", "-r", "--name-only", commit, "api", LEDGER)).split("\n");
  const show = (path: string): Promise<string> => run("git", ["show", `${commit}:${path}`]);
  lastReports = await reportsOf(paths, show);
  if (paths.includes(LEDGER))
    problems.push(...checkReleasedFeatures(parseLedger(await show(LEDGER)), ledger, PRIME_AGENT_SDK_FEATURES));
}
problems.push(
  ...checkChangesets(
    lastReports,
    reports,
    filesIn(".changeset")
      .filter((path) => path.endsWith(".md"))
      .map(read),
  ),
);

for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
else
  console.log(
    `The ledger's ${ledger.length} entries agree with the code and tests, and every release's promises hold.`,
  );
