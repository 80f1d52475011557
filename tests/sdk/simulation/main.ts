import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { simulate } from "./simulate.js";

const PROGRESS_STEPS = 50_000;

function wholeNumber(name: string, text: string): number {
  if (!/^\d{1,10}$/.test(text)) throw new Error(`--${name} takes a whole number of up to ten digits.`);
  return Number(text);
}

// Most stories make many errors, and no report shows their stacks.
Error.stackTraceLimit = 0;

try {
  const { values } = parseArgs({ options: { seed: { type: "string" }, steps: { type: "string" } } });
  const seed = wholeNumber("seed", values.seed ?? String(randomInt(2 ** 30)));
  const minSteps = wholeNumber("steps", values.steps ?? "1000000");
  console.log(`Seed ${seed}`);
  let toldSteps = 0;
  const { steps, stories, reached } = await simulate(seed, minSteps, (report) => {
    if (report.steps - toldSteps < PROGRESS_STEPS) return;
    toldSteps = report.steps;
    console.log(`${toldSteps} steps`);
  });
  for (const [name, count] of reached) console.log(`${String(count).padStart(8)}  ${name}`);
  console.log(`The contract held through ${steps} steps in ${stories} stories.`);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
