import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { tryLock } from "@holdfast/holder";

/** Makes this process the home's only worker until it ends, and gives the host's id. */
export function claimHost(home: string): string {
  const directory = join(home, "temporal");
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  if (!tryLock(join(directory, "worker.lock"))) {
    throw new Error(`A worker already serves ${home}. Stop it, or set HOLDFAST_HOME to another home.`);
  }
  const path = join(directory, "host");
  if (!existsSync(path)) {
    writeFileSync(`${path}.new`, `${hostname().replace(/[^\w-]/g, "-")} ${randomUUID()}\n`, { flush: true });
    renameSync(`${path}.new`, path);
  }
  const text = readFileSync(path, "utf8");
  // The inode makes a copy of the home another host, as it would not know which prompts the original has had since.
  const digest = createHash("sha256")
    .update(`${text}${statSync(path, { bigint: true }).ino}`)
    .digest("hex");
  return `${text.split(/\s/)[0]?.slice(0, 64)}-${digest.slice(0, 12)}`;
}
