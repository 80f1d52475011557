import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { OWNER_GRACE_MS } from "@holdfast/protocol";
import { openStoreLazily, StoreError } from "@holdfast/store";
import { SnapshotStore } from "@holdfast/workspace";
import { forgetSnapshots } from "./changes/forget-snapshots.js";
import { WorkTrees } from "./changes/work-trees.js";
import type { Host } from "./commands/handler.js";
import { Committer } from "./committer.js";
import { DaemonError } from "./daemon-error.js";
import { runningPrompt } from "./decisions/draft.js";
import { type Home, lockHome, PARTIAL_STORE_FILE, SNAPSHOTS_DIRECTORY } from "./home.js";
import { describe, report } from "./report.js";
import { Searcher } from "./search/searcher.js";
import { Server } from "./server/server.js";
import { refuseUnknownHolders } from "./sessions/older-store.js";
import { Owners } from "./sessions/owners.js";
import { Registry } from "./sessions/registry.js";
import { Undoer } from "./undo/undoer.js";
import { Eraser } from "./upkeep/erase.js";
import { fillReserve, releaseReserveIfFull } from "./upkeep/reserve.js";

/** How long a new daemon waits to hear from its holders before it listens. */
const ADOPTION_WAIT_MS = 500;

/** Where and how a daemon runs. */
export interface DaemonOptions {
  /** The directory that holds all state. It is made if it is missing, and made private. */
  home: string;
  /** How long a client-owned session outlives its owner's last socket. The default is 30 s. */
  ownerGraceMs?: number;
}

/** A daemon that runs in this process. */
export interface Daemon {
  readonly socketPath: string;
  /** Resolves when the daemon has let go of its home: with the failure, if one ended it. */
  readonly stopped: Promise<DaemonError | undefined>;
  /** Leaves sessions running. Clients give up on `shutdown`, the default, and reconnect after `update`. */
  stop(reason?: "shutdown" | "update"): Promise<void>;
}

/** Takes the home's lock, opens its store, adopts its sessions and listens. It rejects with a {@link DaemonError}. */
export async function startDaemon(options: DaemonOptions): Promise<Daemon> {
  const home = lockHome(options.home);
  try {
    return await serve(home, options);
  } catch (error) {
    home.release();
    throw asDaemonError(error, home);
  }
}

function asDaemonError(error: unknown, home: Home): DaemonError {
  if (error instanceof DaemonError) return error;
  if (error instanceof StoreError) return new DaemonError(error.code, `${home.storePath}: ${error.message}`);
  return new DaemonError("home_unusable", describe(error));
}

/** An empty store in its place would make every session look as if it had never been. */
function refuseMissingStore(home: Home): void {
  if (statSync(home.storePath, { throwIfNoEntry: false })?.size) return;
  if (existsSync(join(home.path, PARTIAL_STORE_FILE))) {
    throw new StoreError("it is missing from a backup that did not finish. Remove that directory, and back up again");
  }
  if (home.hasLeases()) {
    throw new StoreError(
      "it is missing or empty, though the home has had sessions. Restore it, or move the home aside",
    );
  }
}

async function serve(home: Home, options: DaemonOptions): Promise<Daemon> {
  refuseMissingStore(home);
  releaseReserveIfFull(home);
  const { store, sessions } = openStoreLazily(home.storePath);
  const committer = new Committer(store, (error) => void stop("shutdown", asDaemonError(error, home)));
  const trees = new WorkTrees(home.path);
  const snapshots = new SnapshotStore(join(home.path, SNAPSHOTS_DIRECTORY), { home: home.path });
  const registry = new Registry({ home, store, committer, trees, snapshots }, sessions);
  const undoer = new Undoer({ home, store, committer, trees, snapshots });
  const searcher = new Searcher(home);
  const eraser = new Eraser(home, store, searcher, () => registry.active().some(({ model }) => runningPrompt(model)));
  const owners = new Owners(registry, committer, options.ownerGraceMs ?? OWNER_GRACE_MS);
  const storeRef = createHash("sha256").update(home.storePath).digest("hex");
  const startedAt = new Date().toISOString();
  const host: Host = {
    home,
    store,
    committer,
    registry,
    owners,
    trees,
    snapshots,
    undoer,
    eraser,
    searcher,
    startedAt,
    storeRef,
    stop: (reason) => void stop(reason),
  };
  const server = new Server(host);

  let stopping = false;
  let settle: (failure: DaemonError | undefined) => void = () => {};
  const stopped = new Promise<DaemonError | undefined>((resolve) => {
    settle = resolve;
  });

  async function stop(reason: "shutdown" | "update" = "shutdown", failure?: DaemonError): Promise<void> {
    if (stopping) return void (await stopped);
    stopping = true;
    server.stopServing();
    committer.close();
    eraser.stop();
    registry.feed.notifier.stop();
    for (const { driver, leftovers, worktree } of registry.active()) {
      driver?.dispose();
      leftovers.dispose();
      worktree.dispose();
    }
    // The last commit's responses go out before the farewell.
    await nextTurn();
    await Promise.all([store.upkeep.stop(), searcher.stop()]);
    try {
      try {
        // After an update the next daemon is awaited, and after a failure nothing more is written.
        if (reason === "shutdown" && !failure) store.consolidate();
      } finally {
        store.close();
      }
    } catch (error) {
      report("Could not close the store", error);
    }
    await undoer.stop();
    // Only one daemon may write snapshots.
    await snapshots.close();
    // A client that sees its socket close can start the next daemon at once.
    home.release();
    const errorInfo = failure && { code: failure.code, storeRef };
    await server.disconnectClients({ type: "daemon_closing", reason, errorInfo });
    settle(failure);
  }

  try {
    await refuseUnknownHolders(home, sessions, store.epoch);
    await undoer.resumeAround(registry, () => adopt(registry, committer));
    await fillReserve(home);
    if (!stopping) await server.listen();
  } catch (error) {
    await stop("shutdown", asDaemonError(error, home));
  }
  if (stopping) throw await stopped;
  owners.beginGraceForAbsent();
  void forgetSnapshots(host).then(() => eraser.resume());
  searcher.start(store);
  registry.feed.notifier.start();
  home.onLost(
    () => void stop("shutdown", new DaemonError("home_unusable", `${home.path} was deleted under the daemon.`)),
  );
  return { socketPath: home.socketPath, stopped, stop: (reason) => stop(reason) };
}

/** Waits briefly for every holder's news, so that the first client is not told that a dead agent is idle. */
async function adopt(registry: Registry, committer: Committer): Promise<void> {
  await committer.submit(() => {
    for (const session of registry.active()) session.apply({ type: "check_stored" });
  });
  const heard = registry.active().map((session) => {
    session.driver?.adopt();
    return session.until(({ incarnation, linked }) => !incarnation || linked || incarnation.step.name === "exited");
  });
  await new Promise<void>((resolve) => {
    const deadline = setTimeout(resolve, ADOPTION_WAIT_MS);
    void Promise.all(heard).then(() => resolve(clearTimeout(deadline)));
  });
}
