import { randomInt } from "node:crypto";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { check } from "./check.js";
import { VICTIM_KINDS } from "./evidence.js";
import { Run } from "./run.js";
import { scratchAt } from "./scratch.js";
import { summarize } from "./summary.js";

const USAGE = "Usage: npm run chaos -- [--seed N] [--kills N] [--sessions N]";
const KILLS_PER_REPORT = 50;
const MAX_SHOWN_VIOLATIONS = 50;

function readOptions(): { seed: number; kills: number; sessions: number } {
  try {
    const text = { type: "string" } as const;
    const { values } = parseArgs({ options: { seed: text, kills: text, sessions: text } });
    const read = (name: keyof typeof values, least: number, usual: number): number => {
      const value = values[name] ?? String(usual);
      if (/^\d{1,9}$/.test(value) && Number(value) >= least) return Number(value);
      throw new Error(`--${name} takes a whole number from ${least} to 999999999.`);
    };
    return {
      seed: read("seed", 0, randomInt(1e9)),
      kills: read("kills", VICTIM_KINDS.length, 100),
      sessions: read("sessions", 1, 20),
    };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}

const options = readOptions();
const scratch = scratchAt(realpathSync(mkdtempSync(join(tmpdir(), "holdfast-chaos-"))));
const run = new Run(scratch, {
  ...options,
  onKill(count, turns) {
    if (count % KILLS_PER_REPORT === 0)
      console.log(`${count} kills, ${turns} turns, ${Math.round(process.uptime())} s`);
  },
});
process.on("exit", (code) => {
  run.abandon();
  if (code === 0) rmSync(scratch.root, { recursive: true, force: true });
  else console.error(`Seed ${options.seed} did not pass. The evidence is kept in ${scratch.root}`);
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

console.log(`Seed ${options.seed}: ${options.kills} kills under ${options.sessions} sessions`);
const evidence = await run.play();
const violations = check(evidence);
console.log(summarize(evidence).join("\n"));
for (const { check, detail } of violations.slice(0, MAX_SHOWN_VIOLATIONS)) console.error(`BROKEN ${check}: ${detail}`);
console.log(`${violations.length} violations in ${Math.round(process.uptime())} s`);
process.exit(violations.length === 0 ? 0 : 1);
