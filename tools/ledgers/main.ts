// Fails if the ledgers disagree with the code, or if the code breaks a promise of a release.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { OFFERED_CAPABILITIES } from "../../packages/daemon/src/server/capabilities.js";
import { PRIME_AGENT_SDK_FEATURES } from "../../packages/sdk-features/src/index.js";
import { readReleases } from "../release/releases.js";
import { git, run } from "../release/run.js";
import { readPackages, WORKSPACE_ROOT } from "../workspace.js";
import { checkLedger, checkReleasedFeatures, parseLedger } from "./features.js";
import { checkChangesets, checkReleasedApi, type Reports } from "./released-api.js";

const LEDGER = "ledgers/features.yaml";

const read = (path: string): string => readFileSync(join(WORKSPACE_ROOT, path), "utf8");
const filesIn = (folder: string): string[] =>
  readdirSync(join(WORKSPACE_ROOT, folder)).map((name) => `${folder}/${name}`);
const packageOf = (report: string): string => `@holdfast/${basename(report, ".api.md")}`;

const ledger = parseLedger(read(LEDGER));
const reports: Reports = new Map(filesIn("api").map((path) => [packageOf(path), read(path)]));
const problems = checkLedger(ledger, {
  tokens: PRIME_AGENT_SDK_FEATURES,
  capabilities: OFFERED_CAPABILITIES,
  packages: readPackages(WORKSPACE_ROOT).map(({ manifest }) => manifest.name),
  review: read("ledgers/upstream-review.md"),
  readTest: (file) => (file.endsWith(".test.ts") && existsSync(join(WORKSPACE_ROOT, file)) ? read(file) : undefined),
});

let lastReports: Reports = new Map();
for (const { name, commit } of readReleases()) {
  const paths = (await git("ls-tree", "-r", "--name-only", commit, "api", LEDGER)).split("\n");
  const show = (path: string): Promise<string> => run("git", ["show", `${commit}:${path}`]);
  const reportPaths = paths.filter((path) => path.endsWith(".api.md"));
  lastReports = new Map(
    await Promise.all(reportPaths.map(async (path) => [packageOf(path), await show(path)] as const)),
  );
  problems.push(...checkReleasedApi(name, lastReports, reports));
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
