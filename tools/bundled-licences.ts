import { readFileSync } from "node:fs";
import type { Plugin } from "rolldown";

/** Writes the licences of the packages that `program` has bundled into its `dist`. */
export function bundledLicences(program: string, packages: readonly string[]): Plugin {
  return {
    name: "licences",
    generateBundle(): void {
      const licences = packages.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
      const source = [`${program} includes parts of these packages.\n`, ...licences].join("\n\n");
      this.emitFile({ type: "asset", fileName: "THIRD-PARTY-LICENSES.txt", source });
    },
  };
}
