import { CONSUMERS, type Consumer, type Install, type Observation, runAdoption, runCell } from "./cell.js";
import type { Daemon } from "./daemons.js";
import { EXPECTED, findUnrun, type Grids, judge } from "./expected.js";
import { LIARS } from "./liars.js";
import type { World } from "./world.js";

export interface Results {
  grids: Grids;
  faults: string[];
}

/** Runs every cell. `honest` has the real daemons, and the liars stand in front of the current one. */
export async function runMatrix({ sdks }: World, honest: Map<string, Daemon>): Promise<Results> {
  const results: Results = { grids: { pylon: {}, comet: {}, adoption: {} }, faults: [] };
  const daemons = new Map(honest);
  for (const [name, lie] of Object.entries(LIARS)) daemons.set(name, { ...(honest.get("current") as Daemon), lie });

  async function runRow(
    grid: keyof Grids,
    row: string,
    columns: Map<string, Daemon>,
    observe: (daemon: Daemon) => Promise<Observation>,
  ): Promise<void> {
    const cells: Record<string, string> = {};
    results.grids[grid][row] = cells;
    for (const [column, daemon] of columns) {
      const verdict = EXPECTED.cells[grid][row]?.[column];
      const { shown, fault } = judge(grid, verdict, await observe(daemon));
      cells[column] = shown;
      if (fault) results.faults.push(`${grid}, ${row}, on the daemon ${column}:${fault}`);
    }
  }

  for (const [sdk, install] of sdks) {
    await Promise.all(
      (Object.keys(CONSUMERS) as Consumer[]).map((consumer) =>
        runRow(consumer, sdk, daemons, (daemon) => runCell(consumer, install, daemon)),
      ),
    );
  }

  const runAdoptions = (maker: string, adopter: string): Promise<void> =>
    runRow("adoption", `${adopter} adopts from ${maker}`, honest, (daemon) =>
      runAdoption(sdks.get(maker) as Install, sdks.get(adopter) as Install, daemon),
    );
  for (const other of honest.keys()) {
    if (other !== "current") await Promise.all([runAdoptions("current", other), runAdoptions(other, "current")]);
  }
  await runAdoptions("current", "current");
  results.faults.push(...findUnrun(results.grids, honest.has("prime")));
  return results;
}
