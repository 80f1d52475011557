import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { buildCommit } from "./checkout.js";
import { packWorkspace, sha256Of } from "./pack.js";
import { git } from "./run.js";

/** Says which bytes a commit gives. It holds no time, path or machine, so it is as reproducible as they are. */
export interface Receipt {
  commit: string;
  tree: string;
  packages: { name: string; version: string; file: string; sha256: string }[];
}

export async function inScratchDirectory<Result>(use: (directory: string) => Promise<Result>): Promise<Result> {
  const directory = mkdtempSync(join(tmpdir(), "holdfast-release-"));
  try {
    return await use(directory);
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

/** Builds a commit from nothing, so that no cache or stray file of this checkout reaches the tarballs. */
export function packCommit(commit: string, outDir: string): Promise<Receipt> {
  return inScratchDirectory(async (checkout) => {
    await buildCommit(commit, checkout);
    const tarballs = await packWorkspace(checkout, outDir);
    const packages = tarballs.map(({ name, version, path, sha256 }) => ({
      name,
      version,
      file: basename(path),
      sha256,
    }));
    return { commit, tree: await git("rev-parse", `${commit}^{tree}`), packages };
  });
}

export function readReceipt(path: string): Receipt {
  const matches = (value: unknown, pattern: RegExp): boolean => typeof value === "string" && pattern.test(value);
  try {
    const receipt = JSON.parse(readFileSync(path, "utf8")) as Receipt;
    const { commit, tree, packages } = receipt;
    const valid =
      [commit, tree].every((id) => matches(id, /^[0-9a-f]{40}$/)) &&
      packages.length > 0 &&
      packages.every(({ file, sha256 }) => matches(file, /^[\w.+-]+\.tgz$/) && matches(sha256, /^[0-9a-f]{64}$/));
    if (!valid) throw new Error("it needs a commit, a tree, and packages that each have a file and a sha256");
    return receipt;
  } catch (error) {
    throw new Error(`${path} is not a receipt: ${(error as Error).message}. Name one that release:pack wrote.`);
  }
}

/** How the tarballs in a directory differ from the receipt. */
export function compareFiles({ packages }: Receipt, directory: string): string[] {
  const strays = readdirSync(directory).filter(
    (name) => name.endsWith(".tgz") && !packages.some(({ file }) => file === name),
  );
  return [
    ...packages.flatMap(({ file, sha256 }) => {
      if (!existsSync(join(directory, file))) return `${file} is missing.`;
      return sha256Of(join(directory, file)) === sha256 ? [] : `${file} does not have the receipt's hash.`;
    }),
    ...strays.map((name) => `${name} is not in the receipt.`),
  ];
}

/** How a receipt differs from the one that its commit gives. */
export function compareReceipts(claimed: Receipt, rebuilt: Receipt): string[] {
  const lines = ({ packages }: Receipt): string[] =>
    packages.map(({ name, version, file, sha256 }) => `${name}@${version} as ${file} ${sha256}`);
  const [claims, facts] = [lines(claimed), lines(rebuilt)];
  return [
    ...(claimed.tree === rebuilt.tree ? [] : [`The commit's tree is ${rebuilt.tree}, not ${claimed.tree}.`]),
    ...claims.filter((line) => !facts.includes(line)).map((line) => `The commit does not give ${line}.`),
    ...facts.filter((line) => !claims.includes(line)).map((line) => `The receipt lacks ${line}.`),
  ];
}
