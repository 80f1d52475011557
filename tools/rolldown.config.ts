import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import { defineConfig } from "rolldown";

// Each entry point ships as one file, because Node pays for every module that it loads.
const programs: string[] = existsSync("src/bin") ? readdirSync("src/bin").map((file) => `src/bin/${file}`) : [];
const { exports = {} } = JSON.parse(readFileSync("package.json", "utf8"));
const subpaths: string[] = Object.keys(exports)
  .map((subpath) => `src/${basename(subpath)}.ts`)
  .filter((file) => existsSync(file));
const entries: string[] = ["src/index.ts", ...subpaths, ...programs].filter((file) => existsSync(file));

export default defineConfig({
  input: Object.fromEntries(entries.map((file) => [basename(file, ".ts"), file])),
  external: (id) => !id.startsWith(".") && !id.startsWith("src/") && !isAbsolute(id),
  platform: "node",
  transform: { target: "node20" },
  output: {
    dir: "dist",
    format: "esm",
    chunkFileNames: "chunks/[name].js",
    // A root and its subpaths share one chunk, so that each class exists once.
    ...(subpaths.length > 0 && { codeSplitting: { groups: [{ name: "shared", tags: ["$initial"] }] } }),
  },
});
