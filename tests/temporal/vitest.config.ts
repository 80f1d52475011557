import { defineConfig } from "vitest/config";
import shared from "../../vitest.config.ts";

// These tests download Temporal's server, so their files have a name that `npm test` does not look for.
export default defineConfig({
  ...shared,
  test: {
    ...shared.test,
    include: ["{tests/temporal,packages/temporal/test}/*.temporal.ts"],
    globalSetup: "tests/temporal/install.ts",
  },
});
