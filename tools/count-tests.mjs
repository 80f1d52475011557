// Prints the sum of vitest's JSON reports in a directory. It is plain JavaScript, as it also runs after a failed install.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {{ status: string, assertionResults: { status: string }[] }} FileResult */

const directory = process.argv[2] ?? ".";
const sum = { passed: 0, failed: 0, skipped: 0 };
for (const name of readdirSync(directory)) {
  /** @type {{ testResults: FileResult[] }} */
  const { testResults } = JSON.parse(readFileSync(join(directory, name), "utf8"));
  for (const file of testResults) {
    const statuses = file.assertionResults.map(({ status }) => status);
    // A file that does not load, or whose set-up fails, has no failed test to show for it.
    if (file.status === "failed" && !statuses.includes("failed")) statuses.push("failed");
    for (const status of statuses) sum[status === "passed" || status === "failed" ? status : "skipped"]++;
  }
}
console.log(`${sum.passed} passed, ${sum.failed} failed, ${sum.skipped} skipped`);
