// `npm run compat -- [--prime PATH] [--write-docs]`. See docs/compatibility.md.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { type Daemon, startInstalledDaemon } from "./daemons.js";
import { DOUBLES } from "./doubles.js";
import {
  checkAgentStartup,
  checkBackgroundWork,
  checkBudgets,
  checkExternalOutcome,
  checkHomeFeed,
  checkNotify,
  checkPermissionRules,
  checkPromptSettings,
  checkSessionFilter,
  checkSessionOverview,
  checkSteering,
  checkTranscript,
  checkTurnChanges,
  checkUndo,
  checkWorktrees,
} from "./features.js";
import { runMatrix } from "./matrix.js";
import { checkFirstTurn, checkNoNativeCode } from "./packaging.js";
import { findPrime, type Prime, startPrimeDaemon } from "./prime.js";
import { checkDocs, renderGrids, writeDocs } from "./table.js";
import { buildWorld } from "./world.js";

/** Prints the table and the other checks, and gives the faults. */
async function run(scratch: string, prime?: Prime): Promise<string[]> {
  const world = await buildWorld(scratch, prime ? { ...DOUBLES, prime: prime.entryPoint } : DOUBLES);
  const daemons = new Map<string, Daemon>();
  try {
    for (const [name, directory] of world.commands) daemons.set(name, await startInstalledDaemon(directory));
    if (prime) daemons.set("prime", await startPrimeDaemon(prime, scratch));
    const { grids, faults } = await runMatrix(world, daemons);
    console.log(`${renderGrids(grids)}\n`);

    const checks = {
      "holdfast runs a turn from an empty directory": await checkFirstTurn(world.commands.get("current") as string),
      "the SDK installs with no native code": checkNoNativeCode(world.bareSdk),
      "a transcript is the same on each daemon, or refused": await checkTranscript(world.bareSdk, daemons),
      "steering works on each daemon, or is refused": await checkSteering(world.bareSdk, daemons),
      "a filter of the list holds on each daemon": await checkSessionFilter(world.bareSdk, daemons),
      "the home's feed is followed, or refused": await checkHomeFeed(world.bareSdk, daemons),
      "a title is given and a withdrawal answered, or refused": await checkSessionOverview(world.bareSdk, daemons),
      "an undo is answered, or refused": await checkUndo(world.bareSdk, daemons),
      "a provider's failed turn is recorded as one, or refused": await checkExternalOutcome(world.bareSdk, daemons),
      "permission rules hold, or are refused": await checkPermissionRules(world.bareSdk, daemons),
      "a turn's limits hold, or are refused": await checkBudgets(world.bareSdk, daemons),
      "a system prompt is kept, or refused": await checkAgentStartup(world.bareSdk, daemons),
      "a notify command is kept, or refused, and a default one is left out": await checkNotify(world.bareSdk, daemons),
      "a worktree is never ignored": await checkWorktrees(world.bareSdk, daemons),
      "a prompt's settings are checked, or refused": await checkPromptSettings(world.bareSdk, daemons),
      "a wait for background work ends, or is refused": await checkBackgroundWork(world.bareSdk, daemons),
      "a turn's changes are told, or absent": await checkTurnChanges(world.bareSdk, daemons),
      "docs/compatibility.md has the expected table": checkDocs(),
    };
    for (const [claim, fault] of Object.entries(checks)) {
      console.log(`${fault ? "RED" : "ok "} ${claim}`);
      if (fault) faults.push(`${claim}: ${fault}`);
    }
    return faults;
  } finally {
    await Promise.all([...daemons.values()].map((daemon) => daemon.dispose()));
  }
}

try {
  const { values } = parseArgs({ options: { prime: { type: "string" }, "write-docs": { type: "boolean" } } });
  if (values["write-docs"]) writeDocs();
  const prime = values.prime === undefined ? undefined : findPrime(resolve(process.env.INIT_CWD ?? ".", values.prime));
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "compat-")));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  // An exit, unlike a signal's default, runs the handlers that end the daemons.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));

  const faults = await run(scratch, prime);
  if (faults.length > 0) throw new Error(`\n${faults.join("\n")}\n\n${faults.length} red.`);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
