#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { loadCompiled } from "./code-cache.js";

const argv: string[] = process.argv.slice(2);
const { exports, keep } = loadCompiled<typeof import("./program.js")>(
  fileURLToPath(new URL("program.js", import.meta.url)),
);

exports.main(argv, import.meta.url).then((exitCode) => {
  // V8 keeps only the functions that have run, and a prompt's are the ones that matter.
  if (exitCode === 0 && argv.includes("prompt") && !argv.includes("--ephemeral")) keep();
  process.exit(exitCode);
});
