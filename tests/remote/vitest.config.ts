import { defineConfig } from "vitest/config";
import shared from "../../vitest.config.ts";

// These tests install OpenSSH, so their files have a name that `npm test` does not look for.
export default defineConfig({
  ...shared,
  test: { ...shared.test, include: ["tests/remote/*.ssh.ts"], globalSetup: "tests/remote/openssh.ts" },
});
