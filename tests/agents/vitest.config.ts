import { defineConfig } from "vitest/config";
import shared from "../../vitest.config.ts";
import { REAL_AGENTS } from "./agents.ts";

const { oxc, test } = shared;

// These tests download the real agents, so their files have names that `npm test` does not look for.
export default defineConfig({
  test: {
    ...test,
    maxWorkers: 2,
    projects: Object.keys(REAL_AGENTS).map((agent) => ({
      oxc,
      test: {
        name: agent,
        include: ["tests/agents/*.all.ts", `tests/agents/*.${agent}.ts`],
        provide: { agent },
        testTimeout: 2 * test.testTimeout,
        hookTimeout: test.hookTimeout,
      },
    })),
  },
});
