import { defineConfig } from "vitest/config";
import shared from "../../vitest.config.ts";

// These tests download a real agent, so their files have a name that `npm test` does not look for.
export default defineConfig({
  ...shared,
  test: { ...shared.test, include: ["tests/opencode/*.opencode.ts"], globalSetup: "tests/opencode/install.ts" },
});
