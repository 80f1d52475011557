import { existsSync, readdirSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import { defineConfig } from "rolldown";

// Each package ships as one file for each entry point, because Node pays for every module that it loads.
const programs: string[] = existsSync("src/bin") ? readdirSync("src/bin").map((file) => `src/bin/${file}`) : [];
const entries: string[] = ["src/index.ts", ...programs].filter((file) => existsSync(file));

export default defineConfig({
  input: Object.fromEntries(entries.map((file) => [basename(file, ".ts"), file])),
  external: (id) => !id.startsWith(".") && !id.startsWith("src/") && !isAbsolute(id),
  platform: "node",
  transform: { target: "node20" },
  output: { dir: "dist", format: "esm", chunkFileNames: "chunks/[name].js" },
});
