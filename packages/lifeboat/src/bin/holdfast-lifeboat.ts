#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { main } from "../main.js";

const exitCode = await main(process.argv.slice(2), fileURLToPath(import.meta.url));
process.stdout.write("", () => process.exit(exitCode));
