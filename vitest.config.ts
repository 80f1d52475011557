import { defineConfig } from "vitest/config";

export default defineConfig({
  oxc: { target: "es2023" },
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "{tests,tools,compat}/**/*.test.ts"],
    // These limits only catch a hang: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
  },
});
