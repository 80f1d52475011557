import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import shared from "../../vitest.config.ts";
import { instrument } from "./instrument.ts";

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const MACHINE = pathOf("../../packages/agent-connection/src/connection");
const MUTATED = [
  "attach-result",
  "attachment",
  "attempt",
  "dispatch",
  "fence",
  "peers",
  "recovery",
  "replacement",
  "transitions",
];

export default defineConfig({
  ...shared,
  plugins: [
    {
      name: "mutation",
      enforce: "pre",
      resolveId(id, importer) {
        if (id === "@holdfast/agent-connection") return pathOf("../../packages/agent-connection/src/index.ts");
        return id === "vitest" && importer?.startsWith(pathOf("../sdk/")) ? pathOf("suite.ts") : undefined;
      },
      transform(source, path) {
        const file = basename(path, ".ts");
        const isMutated = dirname(path) === MACHINE && MUTATED.includes(file);
        return isMutated ? instrument(source, file, pathOf("switch.ts")) : undefined;
      },
    },
  ],
  test: {
    ...shared.test,
    include: ["tests/mutation/*.mutation.ts"],
    provide: { mutatedFiles: MUTATED },
    // Workspace packages are loaded by Node, as they are built.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
  },
});
