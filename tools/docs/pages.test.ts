import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WORKSPACE_ROOT } from "../workspace.js";
import { GENERATED_PAGES } from "./pages.js";

test.each(Object.entries(GENERATED_PAGES))("%s is up to date", async (path, generate) => {
  expect(readFileSync(join(WORKSPACE_ROOT, path), "utf8"), "Run `npm run docs`").toBe(await generate());
});
