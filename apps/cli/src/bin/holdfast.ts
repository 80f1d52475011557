#!/usr/bin/env node
import { main } from "../main.js";
// Each chunk is one more file to find and compile, so all that a warm prompt needs goes into the first.
import "../commands/prompt.js";
import "../config/choose-agent.js";

main(process.argv.slice(2), import.meta.url).then((exitCode) => process.exit(exitCode));
