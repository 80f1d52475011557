// Writes the report of each library and subpath to api/, or with `--check` fails if one is out of date. Needs a build.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import { entryPointsOf } from "./entry-points.js";
import { readPackages, WORKSPACE_ROOT, type WorkspacePackage } from "./workspace.js";

const SDK_ROOT = "packages/agent-connection";
const REPORTS = "api";
const DRAFTS = ".cache/api";
/** The SDK's types may refer to these without exporting them: the wire's maps, and the tables behind its error codes. */
const UNNAMED_IN_SDK = /"(Command|CommandResult|CommandType|\w+_ERROR_MESSAGES)"/;

function configFor({ path }: WorkspacePackage, specifier: string, types: string): ExtractorConfig {
  const projectFolder = join(WORKSPACE_ROOT, path);
  const silent = { logLevel: ExtractorLogLevel.None, addToApiReportFile: false };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(projectFolder, "package.json"),
    configObject: {
      projectFolder,
      mainEntryPointFilePath: types,
      // What the SDK's root re-exports is part of its promise, so its report spells that out.
      bundledPackages: path === SDK_ROOT ? ["@holdfast/*"] : [],
      newlineKind: "lf",
      compiler: {
        overrideTsconfig: {
          compilerOptions: {
            target: "es2023",
            lib: ["es2023", "esnext.disposable"],
            module: "nodenext",
            strict: true,
            skipLibCheck: true,
            types: ["node"],
          },
          files: [types],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: `${specifier.split("/").slice(1).join(".")}.api.md`,
        reportFolder: join(WORKSPACE_ROOT, DRAFTS),
        reportTempFolder: join(WORKSPACE_ROOT, DRAFTS, "temp"),
        includeForgottenExports: path !== SDK_ROOT,
      },
      tsdocMetadata: { enabled: false },
      messages: {
        compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } },
        tsdocMessageReporting: { default: silent },
        extractorMessageReporting: {
          default: { logLevel: ExtractorLogLevel.Warning, addToApiReportFile: true },
          // All that is exported is public.
          "ae-missing-release-tag": silent,
          // Users must be able to name the SDK's types. Elsewhere, one that is only reachable is in the report.
          "ae-forgotten-export": path === SDK_ROOT ? { ...silent, logLevel: ExtractorLogLevel.Error } : silent,
          "ae-unresolved-link": silent,
          "ae-undocumented": silent,
        },
      },
    },
  });
}

const isSdkSubpath = (report: string): boolean => /^agent-connection\..+\.api\.md$/.test(report);

/** The SDK's root has all that its subpaths do, so their reports need not repeat its declarations. */
function namesOnly(report: string): string {
  const names = new Set([...report.matchAll(/^export \S+ (\w+)/gm)].map(([, name]) => `- \`${name}\`\n`));
  return `These are declared in [the root's report](agent-connection.api.md).\n\n${[...names].join("")}`;
}

const configs = readPackages(WORKSPACE_ROOT).flatMap((each) =>
  entryPointsOf(join(WORKSPACE_ROOT, each.path)).flatMap(({ specifier, types }) =>
    types ? configFor(each, specifier, types) : [],
  ),
);
const additionalEntryPoints = configs.map((config) => config.mainEntryPointFilePath);
let compilerState: CompilerState | undefined;

for (const folder of [REPORTS, DRAFTS]) mkdirSync(join(WORKSPACE_ROOT, folder), { recursive: true });
for (const config of configs) {
  // One compiler for all, as loading the standard types is most of the work.
  compilerState ??= CompilerState.create(config, { additionalEntryPoints });
  const { succeeded } = Extractor.invoke(config, {
    compilerState,
    localBuild: true,
    messageCallback(message): void {
      message.handled = message.messageId.startsWith("console-");
      if (message.messageId === "ae-forgotten-export" && UNNAMED_IN_SDK.test(message.text))
        message.logLevel = ExtractorLogLevel.None;
    },
  });
  const name = basename(config.reportFilePath);
  const report = join(WORKSPACE_ROOT, REPORTS, name);
  const full = readFileSync(config.reportFilePath, "utf8");
  const draft = isSdkSubpath(name) ? namesOnly(full) : full;
  if (!succeeded) process.exitCode = 1;
  else if (!process.argv.includes("--check")) writeFileSync(report, draft);
  else if (!existsSync(report) || readFileSync(report, "utf8") !== draft) {
    console.error(`${REPORTS}/${name} is out of date. Run \`npm run api\` and review the change.`);
    process.exitCode = 1;
  }
}
