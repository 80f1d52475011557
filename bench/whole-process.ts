import { scriptedAgent } from "@holdfast/testkit";
import type { Host } from "./hosts.js";
import { median, time } from "./numbers.js";
import { run } from "./processes.js";
import type { Contender, Sample } from "./row.js";

/** The median of `size` runs, each of which says whether it did its work. */
export async function timeRuns(size: number, work: () => Promise<boolean>): Promise<Sample> {
  const times: number[] = [];
  let arrived = 0;
  while (times.length < size) times.push(await time(async () => (await work()) && arrived++));
  return { value: median(times), arrived, isInOrder: true };
}

/** The median of `size` samples of one run each, for work that is the first only once. */
export async function timeFirsts(size: number, timeOne: () => Promise<Sample>): Promise<Sample> {
  const samples: Sample[] = [];
  while (samples.length < size) samples.push(await timeOne());
  const arrived = samples.filter((sample) => sample.arrived === 1).length;
  return { value: median(samples.map(({ value }) => value)), arrived, isInOrder: true };
}

/** What any Node program costs. */
export const EMPTY_NODE: Contender = {
  name: 'node -e ""',
  run: (size) => timeRuns(size, () => run([process.execPath, "-e", ""]).then(() => true)),
};

/** Times `size` prompts of one word in a new session, after `untimed` others. */
export async function timePrompts(host: Host, size: number, untimed: number): Promise<Sample> {
  await using agent = scriptedAgent({ capabilities: ["load"] });
  await using session = await host.open(agent);
  const prompt = async (): Promise<boolean> => {
    let text = "";
    await session.prompt("hello", (piece) => (text += piece));
    return text.trim() === "hello";
  };
  for (let count = 0; count < untimed; count++) await prompt();
  return await timeRuns(size, prompt);
}
