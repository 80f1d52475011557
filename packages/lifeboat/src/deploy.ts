import { serveClientQueries } from "./clients.js";
import { Controller, newChangeId } from "./controller.js";
import { readiness } from "./daemons.js";
import type { Evidence } from "./evidence.js";
import { Failure, messageOf } from "./failure.js";
import type { Home } from "./home.js";
import { isRunning, self } from "./processes.js";
import { addRelease, type Source } from "./releases.js";
import type { Change, State, StoreVersions } from "./state.js";
import { beginChange, enterStep, finishChange, INTERRUPTED } from "./switch.js";
import { clearTrial, runTrialTurn, scratchHomeFor, startTrial } from "./trial.js";
import { runTrialCommands } from "./trial-command.js";

export interface DeployOptions {
  source: Source;
  watchMs: number;
  readyTimeoutMs: number;
  onProgress(text: string): void;
}

/** Tries a candidate, and gives the verdict. */
export async function deploy(home: Home, options: DeployOptions): Promise<Evidence> {
  const { source, watchMs, readyTimeoutMs, onProgress } = options;
  const controller = new Controller(home, false);
  await finishEarlierChange(home, controller, onProgress);
  const id = newChangeId();
  const scratchHome = scratchHomeFor(id);
  const origin = "spec" in source ? source.spec : source.directory;
  await home.locked((state) => {
    if (state.held) throw new Failure("held", "The lifeboat is on hold. First run: holdfast-lifeboat resume");
    if (state.change) throw changeUnderWayError();
    const change = { id, kind: "deploy", to: null, watchMs, readyTimeoutMs, reason: `Deploy ${origin}.` } as const;
    home.write(beginChange(state, change, Date.now(), { name: "trial", owner: self(), scratchHome }));
  });
  await serveClientQueries(home, "change", () => controller.wake());

  /** A rollback may have taken this change's place. */
  const updateChange = (edit: (state: State, change: Change) => State): Promise<boolean> =>
    home.locked(
      (state) =>
        state.change?.id === id && state.change.step.name === "trial" && Boolean(home.write(edit(state, state.change))),
    );
  const { interrupted, stopListening } = listenForInterrupt();
  const check = async <Result>(
    name: string,
    work: () => Promise<Result>,
    describe: (result: Result) => string,
  ): Promise<Result> => {
    const note = (passed: boolean, detail: string): Promise<boolean> =>
      updateChange((state, { step }) => enterStep(state, step, Date.now(), { name, passed, detail }));
    const result = await Promise.race([interrupted, work()]).catch(async (error: unknown) => {
      await note(false, messageOf(error));
      throw error;
    });
    if (!(await note(true, describe(result)))) throw new Error("Superseded.");
    onProgress(describe(result));
    return result;
  };

  try {
    const { id: to, sha256 } = await check(
      "copy",
      () => addRelease(home, source, id),
      (added) => `Copied as ${added.id}.`,
    );
    await updateChange((state, change) => ({ ...state, change: { ...change, to } }));
    const trial = await check(
      "trial_ready",
      () => startTrial(home.release(to), scratchHome, readyTimeoutMs),
      ({ version }) => `Version ${version} is ready on a scratch home.`,
    );
    await check(
      "trial_turn",
      () => runTrialTurn(scratchHome, readyTimeoutMs),
      () => "It ran a turn with the shell agent.",
    );
    await check(
      "trial_command",
      () => runTrialCommands(home.release(to), scratchHome, readyTimeoutMs),
      () => "Its command meets the lifecycle contract, and ran a turn.",
    );
    clearTrial(scratchHome);
    const live = await readiness().catch(() => undefined);
    await check(
      "store_format",
      async () => checkFormat(trial.store, live?.store, home.read()),
      () => "It and the release before can both read the store.",
    );
    const release = { sha256, source: origin, addedAt: Date.now(), version: String(trial.version), store: trial.store };
    const withRelease = (state: State): State => ({ ...state, releases: { ...state.releases, [to]: release } });
    const requireIntact = async (): Promise<void> => {
      if (!controller.isIntact(withRelease(home.read()), to)) throw new Error("It changed its own files in its trial.");
    };
    await check("hash", requireIntact, () => `Switching, and then watching for ${watchMs / 1000} s.`);
    await updateChange((state, change) => {
      const switching = {
        ...withRelease(state),
        change: { ...change, unreachableBefore: live?.holders.unreachable ?? null },
      };
      return enterStep(switching, { name: "stop", leg: { release: to, undoing: false, racesLost: 0 } }, Date.now());
    });
  } catch (error) {
    clearTrial(scratchHome);
    await updateChange((state) => finishChange(state, "refused", messageOf(error), Date.now()));
  }
  stopListening();
  return controller.follow(id);
}

/** A trial's daemon is in a session of its own, so Ctrl-C does not reach it. */
function listenForInterrupt(): { interrupted: Promise<never>; stopListening(): void } {
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  let interrupt = (): void => {};
  const interrupted = new Promise<never>((_resolve, reject) => {
    interrupt = () => reject(new Error(INTERRUPTED));
  });
  for (const name of signals) process.once(name, interrupt);
  return {
    interrupted,
    stopListening() {
      for (const name of signals) process.off(name, interrupt);
    },
  };
}

function changeUnderWayError(): Failure {
  return new Failure(
    "change_under_way",
    "Another deploy is under way. Wait for it, or end it with: holdfast-lifeboat rollback",
  );
}

/** A change whose process was killed is finished or undone first. */
async function finishEarlierChange(
  home: Home,
  controller: Controller,
  onProgress: (text: string) => void,
): Promise<void> {
  const { change } = home.read();
  if (!change) return;
  if (change.step.name === "trial" && isRunning(change.step.owner)) throw changeUnderWayError();
  onProgress(`Waiting for the ${change.kind} before this one to end.`);
  await serveClientQueries(home, "change", () => controller.wake());
  await controller.follow(change.id);
}

/** The lifeboat never opens the store, so it compares the versions that daemons report. */
function checkFormat(
  candidate: StoreVersions,
  live: StoreVersions | undefined,
  { releases, current, lastKnownGood }: State,
): void {
  const needed = (live ?? releases[current ?? ""]?.store)?.minReader ?? 0;
  if (candidate.format < needed) {
    throw new Error(`It reads store format ${candidate.format}, and this home needs a reader of ${needed}.`);
  }
  const rollbackFormat = (releases[lastKnownGood ?? ""]?.store ?? live)?.format ?? candidate.minReader;
  if (candidate.minReader > rollbackFormat) {
    throw new Error(
      `Its store needs a reader of ${candidate.minReader}, and the release before reads only ${rollbackFormat}, so there would be no way back. Deploy the release between them first.`,
    );
  }
}
