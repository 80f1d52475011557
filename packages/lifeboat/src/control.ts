/** The commands that an operator gives by hand, and `run`. None needs a daemon that answers, or another lifeboat. */
import { existsSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { serveClientQueries } from "./clients.js";
import { Controller, newChangeId } from "./controller.js";
import type { Evidence } from "./evidence.js";
import { Failure, messageOf } from "./failure.js";
import type { Home } from "./home.js";
import { ownerOf, tryLock } from "./lock.js";
import { matchesItsId } from "./releases.js";
import type { State } from "./state.js";
import { beginChange, fallbackOf, finishChange } from "./switch.js";

const RETRY_AFTER_ERROR_MS = 1000;

/** Supervises for ever. The daemon outlives it. */
export async function supervise(home: Home, report: (event: string | Evidence) => void): Promise<never> {
  const lock = home.lifeboatPath("locks", "run");
  if (!tryLock(lock))
    throw new Failure("already_running", `A lifeboat already runs for this home, as pid ${ownerOf(lock)?.pid}.`);
  const controller = new Controller(home, true, report);
  await serveClientQueries(home, "run", () => controller.wake());
  report(home.read().current ? `Supervising ${home.path}` : `Supervising ${home.path}, which has no release yet.`);
  for (;;) {
    if (!existsSync(home.lifeboatPath())) throw new Failure("home_gone", `${home.lifeboatPath()} was deleted.`);
    // A full disk must not end the one process that can bring the daemon back.
    await controller.step().catch((error: unknown) => {
      report(`Trying again: ${messageOf(error)}`);
      return delay(RETRY_AFTER_ERROR_MS);
    });
  }
}

/** Without `wanted` it is a rollback. It takes the place of any change that is under way. */
export async function switchManually(
  home: Home,
  wanted: string | undefined,
  readyTimeoutMs: number,
): Promise<Evidence> {
  const controller = new Controller(home, false);
  const kind = wanted === undefined ? "rollback" : "use";
  const id = await home.locked((found) => {
    // Asking again for what was interrupted must not go back a second step.
    if (kind === "rollback" && (found.change?.kind === "rollback" || found.change?.kind === "recovery"))
      return found.change.id;
    let state = controller.finish(found);
    const earlier = state.change;
    const to = wanted !== undefined ? releaseNamed(state, wanted) : earlier ? state.lastKnownGood : fallbackOf(state);
    if (to === null && !earlier)
      throw new Failure(
        "no_way_back",
        "There is no earlier good release. Deploy one, or choose one with: holdfast-lifeboat use RELEASE",
      );
    if (to !== null && !controller.isIntact(state, to)) throw releaseChangedError(to);
    if (earlier)
      state = controller.finish(home.write(finishChange(state, "superseded", `A ${kind} took its place.`, Date.now())));
    const reason = `The operator asked for ${kind === "use" ? to : "a rollback"}.`;
    const change = { id: newChangeId(), kind, to, watchMs: 0, readyTimeoutMs, reason } as const;
    home.write(beginChange(state, change, Date.now()));
    return change.id;
  });
  await serveClientQueries(home, "change", () => controller.wake());
  return controller.follow(id);
}

/** Returns the release that clients would start, and throws if its hash has changed. It needs no state. */
export function verifyCurrent(home: Home): string | null {
  const release = home.linked();
  if (release !== null && !matchesItsId(home, release)) throw releaseChangedError(release);
  return release;
}

function releaseChangedError(release: string): Failure {
  return new Failure(
    "release_changed",
    `Release ${release} has changed since it was copied, so it is not booted. Deploy it again, or use another.`,
  );
}

export async function setHeld(home: Home, held: boolean): Promise<void> {
  await home.locked((state) => home.write({ ...state, held, crashes: [], silentSince: null }));
}

function releaseNamed({ releases }: State, wanted: string): string {
  const ids = Object.keys(releases);
  const [only, another] = ids.filter(
    (id) => wanted !== "" && (id.startsWith(wanted) || releases[id]?.version === wanted),
  );
  if (only && !another) return only;
  throw new Failure(
    "unknown_release",
    `${another ? "Several releases match" : "No release matches"} ${wanted}. This home has: ${ids.join(", ") || "none"}.`,
  );
}
