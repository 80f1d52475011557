import { WORKSPACE_ROOT } from "../workspace.js";
import { checkImports } from "./check.js";

const faults = checkImports(WORKSPACE_ROOT);
if (faults.length > 0) {
  console.error(`${faults.join("\n")}\n\nThe table is in tools/imports/table.ts.`);
  process.exitCode = 1;
}
