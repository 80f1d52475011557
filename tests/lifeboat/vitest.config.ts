import { defineConfig } from "vitest/config";
import root from "../../vitest.config.ts";

export default defineConfig({
  ...root,
  test: { ...root.test, include: ["tests/lifeboat/*.sweep.ts"], testTimeout: 1_200_000 },
});
