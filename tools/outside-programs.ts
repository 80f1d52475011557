/** Installs the outside programs that tests and the benchmark run. No other copy of them is ever run. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const CACHE: string = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "holdfast-tests");

/** Gives the `node_modules` that holds an npm package. Only a whole install gets the final name. */
export function installFromNpm(name: string, version: string): string {
  const install = join(CACHE, `${name.replace("/", "+")}-${version}-${process.platform}-${process.arch}`);
  if (existsSync(install)) return join(install, "node_modules");
  mkdirSync(CACHE, { recursive: true });
  const staging = mkdtempSync(`${install}.partial-`);
  try {
    const args = ["install", "--prefix", staging, "--no-audit", "--no-fund", `${name}@${version}`];
    execFileSync("npm", args, { cwd: staging, stdio: ["ignore", 2, 2] });
    // Another run may have finished first.
    if (!existsSync(install)) renameSync(staging, install);
    return join(install, "node_modules");
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** Gives the `bin` that holds a conda-forge package. Its files name their own place, so they cannot be moved there. */
export function installFromCondaForge(spec: string): string {
  const prefix = join(CACHE, spec.replace("=", "-"));
  const marker = join(prefix, ".complete");
  if (!existsSync(marker)) {
    rmSync(prefix, { recursive: true, force: true });
    const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
    execFileSync("micromamba", [...args, spec], { stdio: ["ignore", 2, 2] });
    writeFileSync(marker, "");
  }
  return join(prefix, "bin");
}

/** Gives a `node` of version 22 or later, which acpx and several agents need. */
export function installNode(): string {
  const isNewEnough = Number.parseInt(process.versions.node, 10) >= 22;
  return isNewEnough ? process.execPath : join(installFromCondaForge("nodejs=24"), "node");
}

/** The command and first argument that run acpx. */
export function installAcpx(): [node: string, program: string] {
  return [installNode(), join(installFromNpm("acpx", "0.19.1"), "acpx/dist/cli.js")];
}

/** Gives Temporal's command, which has its development server. */
export function installTemporal(): string {
  return join(installFromCondaForge("temporalio-cli=1.7.0"), "temporal");
}
