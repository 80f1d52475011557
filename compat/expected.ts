import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";
import type { Observation } from "./cell.js";

/** A verdict for each row, and in it for each daemon. */
export type Grid = Record<string, Record<string, string>>;

export interface Grids {
  pylon: Grid;
  comet: Grid;
  adoption: Grid;
}

interface Expected {
  verdicts: Record<"pylon" | "comet" | "adoption", Record<string, object>>;
  cells: Grids;
}

export const EXPECTED: Expected = parse(readFileSync(join(import.meta.dirname, "expected.yaml"), "utf8"), {
  merge: true,
});

/** The name under which a release is expected: one that `expected.yaml` does not name must behave as `current`. */
export function expectedAs(name: string): string {
  return name in EXPECTED.cells.pylon || name in (EXPECTED.cells.pylon.current ?? {}) ? name : "current";
}

/** A fault for each expected cell that is not in `grids`, as the docs would claim it with nothing to show it. */
export function findUnrun(grids: Grids, hasPrime: boolean): string[] {
  const faults: string[] = [];
  for (const grid of Object.keys(EXPECTED.cells) as (keyof Grids)[]) {
    for (const [row, cells] of Object.entries(EXPECTED.cells[grid])) {
      for (const column of Object.keys(cells)) {
        const needsPrime = [...row.split(" "), column].includes("prime");
        if (grids[grid][row]?.[column] !== undefined || (needsPrime && !hasPrime)) continue;
        faults.push(`${grid}, ${row}, on the daemon ${column}: it is in expected.yaml, and did not run.`);
      }
    }
  }
  return faults;
}

/** What to show in a cell, and if it is red, why. */
export function judge(
  grid: keyof Grids,
  verdict: string | undefined,
  { facts, output }: Observation,
): { shown: string; fault?: string } {
  const verdicts = EXPECTED.verdicts[grid];
  const seen = Object.keys(verdicts).find((name) => isDeepStrictEqual(verdicts[name], facts));
  if (seen !== undefined && seen === verdict) return { shown: seen };
  const wanted = verdict === undefined ? "nothing" : `${verdict} ${JSON.stringify(verdicts[verdict])}`;
  return {
    shown: `RED: ${seen ?? "unknown"}`,
    fault: `\n  expected ${wanted}\n  observed ${JSON.stringify(facts)}\n  printed  ${output.trim()}`,
  };
}
