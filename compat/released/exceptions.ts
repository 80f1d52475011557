import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { scanTestFile } from "../../tools/ledgers/test-file.js";
import { git } from "../../tools/release/run.js";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";
import { isRun } from "./suite.js";

export const EXCEPTIONS_FILE = "compat/released/exceptions.yaml";
const FIELDS = ["file", "test", "reason", "twin"] as const;

export type Exception = Record<(typeof FIELDS)[number], string>;

export interface Exceptions {
  /** By the release's name. */
  outdated: Record<string, Exception[]>;
  notBehaviour: Exception[];
}

export function readExceptions(): Exceptions {
  return parse(readFileSync(join(WORKSPACE_ROOT, EXCEPTIONS_FILE), "utf8"), { schema: "failsafe" });
}

/** What is wrong with the list, as far as it shows before any test runs. `roots` has each release's files, by name. */
export async function checkExceptions(
  { outdated, notBehaviour }: Exceptions,
  roots: ReadonlyMap<string, string>,
): Promise<string[]> {
  const faults: string[] = [];
  const sources = await readCurrentTests();
  function check(entry: Exception, places: string[], hasTest: (path: string) => boolean): void {
    const lacking = FIELDS.filter((field) => typeof entry[field] !== "string" || !entry[field].trim());
    if (lacking.length > 0) {
      faults.push(`${JSON.stringify(entry)} needs: ${lacking.join(", ")}.`);
      return;
    }
    const { file, test, twin } = entry;
    if (!places.map((root) => join(root, file)).some((path) => existsSync(path) && hasTest(path))) {
      faults.push(`No released ${file} has the test "${test}". Correct the entry, or remove it.`);
    }
    if (!sources.some((source) => declares(source, twin))) {
      faults.push(`The twin "${twin}" is in no current test file that runs all of its tests. Give its present title.`);
    }
  }

  for (const [release, entries] of Object.entries(outdated)) {
    const root = roots.get(release);
    if (!root) faults.push(`${release} is not a release after stock in compat/releases.yaml.`);
    // A title may be made from a table, so it is looked for once its file has loaded.
    else for (const entry of entries) check(entry, [root], () => isRun(entry.file));
  }
  for (const entry of notBehaviour) {
    check(entry, [...roots.values()], (path) => scanTestFile(readFileSync(path, "utf8")).titles.has(entry.test));
  }
  return faults;
}

async function readCurrentTests(): Promise<string[]> {
  const files = await git("ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.test.ts");
  const paths = files.split("\0").flatMap((file) => (file ? [join(WORKSPACE_ROOT, file)] : []));
  return paths.filter(existsSync).map((path) => readFileSync(path, "utf8"));
}

function declares(source: string, title: string): boolean {
  // Parsing every file would slow each run. Only a title's words are sure to be spelt the same in its source.
  if (!title.split(/\W+/).every((word) => source.includes(word))) return false;
  const { titles, hasSwitch } = scanTestFile(source);
  return titles.has(title) && !hasSwitch;
}
