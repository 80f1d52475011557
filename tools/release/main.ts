// `pack [DIRECTORY]` packs HEAD and writes its receipt. `verify [RECEIPT]` checks the tarballs beside one, and builds them again.
// `directory [DIRECTORY]` makes a release for the lifeboat from the current build.
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { WORKSPACE_ROOT } from "../workspace.js";
import { makeReleaseDirectory } from "./directory.js";
import { compareFiles, compareReceipts, inScratchDirectory, packCommit, readReceipt } from "./receipt.js";
import { git } from "./run.js";

const RECEIPT = "receipt.json";

async function pack(directory: string): Promise<void> {
  if (await git("status", "--porcelain", "--untracked-files=no")) {
    throw new Error("The checkout has changes that a receipt could not name. Commit or stash them.");
  }
  if (existsSync(directory) && readdirSync(directory).length > 0) {
    throw new Error(`${directory} is not empty. Remove it, or name another directory.`);
  }
  const receipt = await packCommit(await git("rev-parse", "HEAD"), directory);
  writeFileSync(join(directory, RECEIPT), `${JSON.stringify(receipt, null, 2)}\n`);
  for (const { sha256, file } of receipt.packages) console.log(`${sha256}  ${file}`);
  console.log(`Wrote ${join(directory, RECEIPT)}`);
}

async function verify(path: string): Promise<void> {
  const receipt = readReceipt(path);
  const problems = compareFiles(receipt, dirname(path));
  if (problems.length === 0) {
    problems.push(
      ...compareReceipts(receipt, await inScratchDirectory((directory) => packCommit(receipt.commit, directory))),
    );
  }
  if (problems.length > 0)
    throw new Error(`${problems.join("\n")}\nThe receipt does not hold. Do not publish these tarballs.`);
  console.log(`The receipt holds: a new build of ${receipt.commit} gives these ${receipt.packages.length} tarballs.`);
}

const [command, given] = process.argv.slice(2);
const path = given === undefined ? join(WORKSPACE_ROOT, "release") : resolve(process.env.INIT_CWD ?? ".", given);
try {
  if (command === "pack") await pack(path);
  else if (command === "verify") await verify(existsSync(join(path, RECEIPT)) ? join(path, RECEIPT) : path);
  else if (command === "directory") {
    const directory = given === undefined ? join(WORKSPACE_ROOT, ".cache", "releases", String(Date.now())) : path;
    makeReleaseDirectory(directory);
    console.log(directory);
  } else throw new Error("Usage: pack [DIRECTORY] | verify [RECEIPT] | directory [DIRECTORY]");
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
