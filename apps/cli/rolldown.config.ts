import { defineConfig } from "rolldown";
import { bundledLicences } from "../../tools/bundled-licences.ts";
import manifest from "./package.json" with { type: "json" };

// Most of a warm command's time is the loading of its code. So the SDK, which is pinned exactly, is bundled in with the
// devDependencies, and the result is CommonJS, which Node starts without its ES module loader.
export default defineConfig({
  input: { holdfast: "src/bin/holdfast.ts", program: "src/bin/program.ts" },
  preserveEntrySignatures: "allow-extension",
  external: Object.keys(manifest.dependencies).filter((name) => name !== "@holdfast/agent-connection"),
  platform: "node",
  checks: { ineffectiveDynamicImport: false },
  transform: { target: "node20" },
  output: { dir: "dist", format: "cjs", strict: true, chunkFileNames: "chunks/[name].js" },
  plugins: [
    bundledLicences("holdfast", ["@agentclientprotocol/sdk", "zod"]),
    {
      name: "commonjs-dist",
      generateBundle() {
        this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
      },
    },
  ],
});
