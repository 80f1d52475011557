// `npm run docs` writes the manual's generated pages. Needs a build.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { WORKSPACE_ROOT } from "../workspace.js";
import { GENERATED_PAGES } from "./pages.js";

for (const [path, generate] of Object.entries(GENERATED_PAGES)) {
  writeFileSync(join(WORKSPACE_ROOT, path), await generate());
}
