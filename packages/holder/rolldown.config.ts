import { defineConfig } from "rolldown";
import library from "../../tools/rolldown.config.ts";

// One holder runs for each live session, and CommonJS starts sooner and idles smaller than an ES module.
export default defineConfig([
  library,
  { ...library, input: "src/program/main.ts", output: { file: "dist/holder.cjs", format: "cjs" } },
]);
