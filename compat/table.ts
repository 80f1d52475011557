import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { WORKSPACE_ROOT } from "../tools/workspace.js";
import { EXPECTED, type Grid, type Grids } from "./expected.js";

const DOCS = join(WORKSPACE_ROOT, "docs/compatibility.md");
const COPY = /(?<=<!-- matrix -->\n).*(?=\n<!-- end of matrix -->)/s;

/** Markdown that also reads well in a terminal. */
export function renderGrids({ pylon, comet, adoption }: Grids): string {
  return [
    renderGrid("Pylon: SDK ↓, daemon →", pylon),
    renderGrid("Comet: SDK ↓, daemon →", comet),
    renderGrid("Adoption: SDKs ↓, daemon →", adoption),
  ].join("\n\n");
}

function renderGrid(title: string, grid: Grid): string {
  const daemons = [...new Set(Object.values(grid).flatMap(Object.keys))];
  const head = [title, ...daemons];
  const body = Object.entries(grid).map(([name, cells]) => [name, ...daemons.map((daemon) => cells[daemon] ?? "")]);
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((row) => row[column]?.length ?? 0)));
  return [head, widths.map((width) => "-".repeat(width)), ...body]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

/** The docs are held to the expectation, as each run is, so Prime's cells are checked even where Prime is not. */
export function checkDocs(): string | undefined {
  const copy = COPY.exec(readFileSync(DOCS, "utf8"))?.[0];
  return copy === renderGrids(EXPECTED.cells) ? undefined : "It differs. Run: npm run compat -- --write-docs";
}

export function writeDocs(): void {
  const text = readFileSync(DOCS, "utf8");
  if (!COPY.test(text)) throw new Error(`${DOCS} needs the lines <!-- matrix --> and <!-- end of matrix -->.`);
  writeFileSync(DOCS, text.replace(COPY, renderGrids(EXPECTED.cells)));
}
