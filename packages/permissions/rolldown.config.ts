import { defineConfig } from "rolldown";
import base from "../../tools/rolldown.config.ts";

// With no shared chunk for everything, `./syntax` loads without the shell parser.
export default defineConfig({ ...base, output: { dir: "dist", format: "esm", chunkFileNames: "chunks/[name].js" } });
