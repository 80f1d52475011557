import { defineConfig } from "vitest/config";
import shared from "../../vitest.config.ts";

// These tests download the real acpx, so their files have a name that `npm test` does not look for.
export default defineConfig({
  ...shared,
  test: { ...shared.test, include: ["tests/acpx/*.acpx.ts"], globalSetup: "tests/acpx/install.ts" },
});
