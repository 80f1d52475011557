import { readdirSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir, totalmem } from "node:os";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { scratchDirectory } from "./processes.js";
import { isWhole, renderComparison, renderTable, type Series } from "./report.js";
import type { Row } from "./row.js";

const ROWS: string[] = readdirSync(new URL("rows", import.meta.url)).map((file) => basename(file, ".ts"));

// A session's default directory is the current one, and in the checkout each of its turns would take snapshots.
process.chdir(tmpdir());

function failUsage(problem: string): never {
  console.error(
    `${problem}\nUsage: npm run bench -- [--rounds N] [--size N]... [--only TEXT]... [--no-peers] [${ROWS.join("|")}]...`,
  );
  process.exit(2);
}

function readArguments(): {
  names: string[];
  rounds: number | undefined;
  sizes: number[] | undefined;
  only: string[];
  withPeers: boolean;
} {
  const count = (text: string): number =>
    /^[1-9]\d*$/.test(text) ? Number(text) : failUsage(`${text} is not a count.`);
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        rounds: { type: "string" },
        size: { type: "string", multiple: true },
        only: { type: "string", multiple: true },
        "no-peers": { type: "boolean" },
      },
    });
    for (const name of positionals) if (!ROWS.includes(name)) failUsage(`There is no row named ${name}.`);
    const sizes = values.size && [...new Set(values.size.map(count))].sort((a, b) => a - b);
    return {
      names: positionals.length > 0 ? positionals : ROWS,
      rounds: values.rounds === undefined ? undefined : count(values.rounds),
      sizes,
      only: values.only ?? [""],
      withPeers: !values["no-peers"],
    };
  } catch (error) {
    return failUsage((error as Error).message);
  }
}

/** Interleaves the contenders, and rotates their order, so that a change in the machine's load falls on all alike. */
async function measure({ contenders }: Row, size: number, rounds: number): Promise<Series[]> {
  const entries = contenders
    .filter(({ maxSize = size, isPeer }) => size <= maxSize && (withPeers || !isPeer))
    .filter(({ name }) => only.some((text) => name.includes(text)))
    .map((each) => ({ each, series: { contender: each.name, isPeer: each.isPeer, size, samples: [] } as Series }));
  if (entries.length === 0) failUsage("The options leave no contender to run.");
  for (let round = 0; round < rounds; round++) {
    console.error(`Size ${size}, round ${round + 1} of ${rounds}`);
    const first = round % entries.length;
    for (const { each, series } of [...entries.slice(first), ...entries.slice(0, first)]) {
      series.samples.push(await each.run(size));
    }
  }
  return entries.map(({ series }) => series);
}

const { names, rounds, sizes, only, withPeers } = readArguments();

// A run that is cut short exits in order: first its processes end, and then its one directory goes.
using scratch = scratchDirectory();
process.env.TMPDIR = scratch.path;
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
  process.on(signal, () => process.on("exit", scratch[Symbol.dispose]).exit(130));
// Each idle acpx adds a listener.
process.setMaxListeners(0);

console.log(
  `Node ${process.versions.node}, ${process.platform} ${process.arch}, ${availableParallelism()} cores (${cpus()[0]?.model}), ` +
    `${Math.round(totalmem() / 2 ** 30)} GiB, load ${loadavg()[0]?.toFixed(1)}.`,
);
for (const name of names) {
  const { row } = (await import(`./rows/${name}.js`)) as { row: Row };
  const all: Series[] = [];
  for (const size of sizes ?? row.sizes) all.push(...(await measure(row, size, rounds ?? row.rounds ?? 5)));
  console.log(`\n${row.title}\n\n${row.render?.(all) ?? renderTable(row, all)}`);
  const comparison = renderComparison(row, all);
  if (comparison) console.log(`\n${comparison}`);
  if (!all.every(isWhole)) process.exitCode = 1;
}
