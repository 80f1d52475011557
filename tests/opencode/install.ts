import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const VERSION = "1.19.5";
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "holdfast-tests");
const INSTALL = join(CACHE, `opencode-${VERSION}-${process.platform}-${process.arch}`);
const PROGRAM = "node_modules/.bin/opencode";

/** The tests' own install. No other OpenCode is ever run. */
export const OPENCODE = join(INSTALL, PROGRAM);

/** Installs OpenCode unless it is there. Only a whole install gets the final name. */
export function setup() {
  if (existsSync(OPENCODE)) return;
  mkdirSync(CACHE, { recursive: true });
  const staging = mkdtempSync(`${INSTALL}.partial-`);
  try {
    const args = ["install", "--prefix", staging, "--no-audit", "--no-fund"];
    execFileSync("npm", [...args, `opencode-ai@${VERSION}`], { cwd: staging, stdio: "inherit" });
    // Another run may have finished first.
    if (existsSync(OPENCODE)) return;
    rmSync(INSTALL, { recursive: true, force: true });
    renameSync(staging, INSTALL);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
