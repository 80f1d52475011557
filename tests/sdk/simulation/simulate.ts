import fc from "fast-check";
import { MILESTONES } from "./milestones.js";
import { type Step, story } from "./story.js";
import { play } from "./world.js";

const STORIES_PER_BATCH = 50;

export interface Report {
  steps: number;
  stories: number;
  /** How often each milestone was reached. */
  reached: Map<string, number>;
}

/** Plays random stories until they add up to `minSteps`. A failure throws with its seed and its shrunk story. */
export async function simulate(seed: number, minSteps: number, onBatch?: (report: Report) => void): Promise<Report> {
  const report: Report = { steps: 0, stories: 0, reached: new Map(MILESTONES.map((name) => [name, 0])) };
  const reach = (name: string) => {
    const count = report.reached.get(name);
    if (count !== undefined) report.reached.set(name, count + 1);
  };
  const property = fc.asyncProperty(story, async (steps) => {
    await play(steps, reach);
    report.steps += steps.length;
    report.stories++;
  });
  // Each batch has a seed of its own, so that a late failure can be played again without all that came before it.
  for (let batchSeed = seed; report.steps < minSteps; batchSeed++) {
    const result = await fc.check(property, { seed: batchSeed, numRuns: STORIES_PER_BATCH });
    if (result.failed) throw failureOf(batchSeed, result);
    onBatch?.(report);
  }
  return report;
}

function failureOf(seed: number, result: fc.RunDetails<[Step[]]>): Error {
  const steps = result.counterexample?.[0].map((step) => `  ${JSON.stringify(step)}`) ?? [];
  const again = `Play it again with: npm run simulate -- --seed ${seed} --steps 1`;
  return new Error([`Seed ${seed}: ${result.errorInstance}`, "The shrunk story:", ...steps, again].join("\n"));
}
