import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";
import { readReleases } from "../tools/release/releases.js";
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

const written: Expected = parse(readFileSync(join(import.meta.dirname, "expected.yaml"), "utf8"), { merge: true });

export const EXPECTED: Expected = {
  ...written,
  cells: withReleases(
    written.cells,
    readReleases().map(({ name }) => name),
  ),
};

/** Gives each release a row, a column and two adoptions. Where `cells` has none for it, they are those of `current`. */
export function withReleases(cells: Grids, releases: string[]): Grids {
  const adoptions = releases.flatMap((name) => [`${name} adopts from current`, `current adopts from ${name}`]);
  const expand = (grid: Grid, model: string, rows: string[]): Grid =>
    Object.fromEntries(
      Object.entries(withCopies(grid, model, rows)).map(([name, row]) => [name, withCopies(row, "current", releases)]),
    );
  return {
    pylon: expand(cells.pylon, "current", releases),
    comet: expand(cells.comet, "current", releases),
    adoption: expand(cells.adoption, "current adopts from current", adoptions),
  };
}

/** Puts a copy of the entry `model` before it, under each of `names` that is missing. */
function withCopies<Value>(entries: Record<string, Value>, model: string, names: string[]): Record<string, Value> {
  const missing = names.filter((name) => !(name in entries));
  return Object.fromEntries(
    Object.entries(entries).flatMap(([key, value]) =>
      (key === model ? [...missing, key] : [key]).map((name) => [name, value]),
    ),
  );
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
