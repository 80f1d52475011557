/** The commands about the daemon itself. */
import { type DaemonStatus, READINESS_CONTRACT, type Readiness } from "@holdfast/protocol";
import { STORE_FORMAT_VERSION, StoreReadError } from "@holdfast/store";
import { report } from "../report.js";
import type { Session } from "../sessions/session.js";
import { VERSION } from "../version.js";
import type { Handlers, Host } from "./handler.js";

const WIND_DOWN_BATCH = 50;

/** One damaged session must not keep the others' agents running. Call it outside a commit, which a failed read spoils. */
function loadIfReadable(registry: Host["registry"], id: string): Session | undefined {
  try {
    return registry.find(id);
  } catch (error) {
    if (!(error instanceof StoreReadError)) throw error;
    report(`Could not look for what session ${id} left running`, error);
    return undefined;
  }
}

/** The agents of sessions at rest may have left processes too. A batch at a time, so that others get their turn. */
async function windDownResting({ registry, committer }: Host): Promise<void> {
  const ids = registry
    .outlines()
    .filter(({ record, incarnation }) => !incarnation && record.phase.state !== "closed" && !record.external)
    .map(({ record }) => record.id);
  while (ids.length > 0) {
    const loaded = ids.splice(0, WIND_DOWN_BATCH).flatMap((id) => loadIfReadable(registry, id) ?? []);
    const batch = await committer.submit(() => {
      const resting = loaded.filter(({ isRemoved }) => !isRemoved);
      for (const session of resting) if (!session.model.incarnation) session.apply({ type: "wind_down" });
      return resting;
    });
    await Promise.all(batch.map((session) => session.until(({ record }) => !record.leftovers)));
  }
}

/** Other clients may start agents meanwhile, so it goes on until there is none. */
async function endAllAgents({ registry, committer }: Host): Promise<void> {
  const withAgents = (): Session[] => registry.active().filter(({ model }) => model.incarnation !== null);
  do {
    const recorded = registry.active().filter(({ recorder }) => recorder.needsLastSnapshot);
    await Promise.all(
      recorded.map(async (session) => {
        await session.recorder.beforeEnd();
        await committer.submit(() => session.apply({ type: "wind_down" }));
      }),
    );
    const ending = await committer.submit(() => {
      for (const session of registry.active()) session.apply({ type: "wind_down" });
      return withAgents().map((session) => ({ session, id: session.model.incarnation?.id }));
    });
    await Promise.all(ending.map(({ session, id }) => session.until(({ incarnation }) => incarnation?.id !== id)));
    await Promise.all(registry.active().map((session) => session.until(({ record }) => !record.leftovers)));
  } while (withAgents().length > 0);
}

function countStates({ registry }: Host): DaemonStatus["sessions"] {
  const sessions: DaemonStatus["sessions"] = {};
  for (const state of registry.outlines().map((outline) => registry.stateOf(outline)))
    sessions[state] = (sessions[state] ?? 0) + 1;
  return sessions;
}

function readiness(host: Host): Readiness {
  const holders = { linked: 0, pending: 0, unreachable: 0 };
  for (const { model, driver } of host.registry.active()) {
    // One that is coming or going says nothing about this daemon.
    if (["spawning", "stopping", "exited"].includes(model.incarnation?.step.name ?? "exited")) continue;
    holders[driver?.isUnreachable ? "unreachable" : model.linked ? "linked" : "pending"]++;
  }
  const store = { format: STORE_FORMAT_VERSION, minReader: host.store.minReaderVersion() };
  const self = { contract: READINESS_CONTRACT, pid: process.pid, version: VERSION };
  return { ...self, ready: holders.pending === 0, store, sessions: countStates(host), holders };
}

export const daemonHandlers: Handlers<"get_readiness" | "get_daemon_status" | "stop_daemon" | "shutdown"> = {
  get_readiness: { answer: ({ host }) => readiness(host) },
  get_daemon_status: {
    answer({ host }) {
      const { home, startedAt } = host;
      const sessions = countStates(host);
      return { pid: process.pid, socket: home.socketPath, home: home.path, version: VERSION, startedAt, sessions };
    },
  },
  stop_daemon: {
    async answer({ host, command, respond }) {
      if (command.all) {
        await Promise.all([endAllAgents(host), windDownResting(host)]);
        // Agents may have been started while the last batches ran.
        if (host.registry.active().some(({ model }) => model.incarnation)) await endAllAgents(host);
      }
      respond(undefined);
      host.stop(command.reason ?? "shutdown");
      return undefined;
    },
  },
  shutdown: {
    answer({ host, respond }) {
      respond(undefined);
      host.stop("shutdown");
      return undefined;
    },
  },
};
