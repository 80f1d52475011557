#!/usr/bin/env node
import { main } from "../main.js";

main(process.argv.slice(2), import.meta.url).then((exitCode) => process.exit(exitCode));
