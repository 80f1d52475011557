import { execFileSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const VERSION = "10.5p1";
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "holdfast-tests");
const INSTALL = join(CACHE, `openssh-${VERSION}-${process.platform}-${process.arch}`);

/** A program of the tests' own OpenSSH. */
export function openssh(program: "ssh" | "sshd" | "ssh-keygen") {
  return join(INSTALL, "bin", program);
}

/** Installs OpenSSH unless it is there. Its programs hold their own path, so it cannot be staged and moved. */
export function setup() {
  const complete = join(INSTALL, ".complete");
  if (existsSync(complete)) return;
  rmSync(INSTALL, { recursive: true, force: true });
  const args = ["create", "--yes", "--quiet", "--prefix", INSTALL, "--override-channels", "--channel", "conda-forge"];
  execFileSync("micromamba", [...args, `openssh=${VERSION}`], { stdio: "inherit" });
  writeFileSync(complete, "");
}
