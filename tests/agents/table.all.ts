/** Runs each cell of one agent's column in the manual, and expects what the cell says. */
import { afterAll, beforeAll, inject, onTestFinished, test } from "vitest";
import { tableRows } from "./manual.js";
import { type Rig, startRig } from "./rig.js";
import { type Context, SCENARIOS } from "./scenarios.js";
import { SCRIPTS } from "./scripts.js";
import { openSession, type RealSession } from "./session.js";

const agent = inject("agent");
let rig: Rig;
let sharedSession: RealSession | undefined;

beforeAll(async () => {
  rig = await startRig(agent);
});
afterAll(() => rig?.dispose());

async function shared() {
  sharedSession ??= await openSession(rig);
  return sharedSession;
}

function closedAfterwards(session: RealSession) {
  onTestFinished(async () => void (await session.close()));
  return session;
}

async function take() {
  const session = await shared();
  sharedSession = undefined;
  return closedAfterwards(session);
}

async function run(check: (context: Context) => Promise<void>) {
  let hasPassed = false;
  // A scenario that failed may have left the shared session in any state.
  onTestFinished(async () => {
    if (hasPassed) return;
    await sharedSession?.close();
    sharedSession = undefined;
  });
  const open = async (...options: string[]) => closedAfterwards(await openSession(rig, ...options));
  await check({ rig, scripts: SCRIPTS[agent], shared, take, open });
  hasPassed = true;
}

for (const { scenario, [agent]: cell } of tableRows("Scenario")) {
  const { works, lacks } = SCENARIOS[scenario];
  if (cell === "fails") test.fails(`${scenario}: fails`, () => run(works));
  else test(`${scenario}: ${cell}`, () => run(cell === "lacks" ? lacks : works));
}
