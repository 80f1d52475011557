#!/usr/bin/env node
import { main } from "../main.js";

// No top-level await: commands load lazily and import from this chunk, which must have finished loading by then.
main(process.argv.slice(2), import.meta.url).then((exitCode) => process.exit(exitCode));
