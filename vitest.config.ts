import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

// `.ci/run` names a directory, and sums the reports that each run leaves there.
const { TEST_REPORTS: reports } = process.env;

export default defineConfig({
  oxc: { target: "es2023" },
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "{tests,tools,compat}/**/*.test.ts"],
    // These limits only catch a hang: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    setupFiles: join(import.meta.dirname, "tests/leave-checkout.ts"),
    ...(reports && { reporters: ["default", "json"], outputFile: join(reports, `${randomUUID()}.json`) }),
  },
});
