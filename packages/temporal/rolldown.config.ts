import { defineConfig } from "rolldown";
import shared from "../../tools/rolldown.config.ts";

// The entry points must not share one chunk, as a workflow can load nothing of the worker's.
export default defineConfig({ ...shared, output: { ...shared.output, codeSplitting: true } });
