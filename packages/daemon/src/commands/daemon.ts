/** The commands about the daemon itself. */
import type { DaemonStatus } from "@holdfast/protocol";
import { stateName } from "../decisions/draft.js";
import type { Session } from "../sessions/session.js";
import { VERSION } from "../version.js";
import type { Handlers, Host } from "./handler.js";

/** Other clients may start agents meanwhile, so it goes on until there is none. */
async function endAllAgents({ registry, committer }: Host): Promise<void> {
  const withAgents = (): Session[] => registry.all().filter(({ model }) => model.incarnation !== null);
  do {
    const ending = await committer.submit(() => {
      for (const session of registry.all()) session.apply({ type: "wind_down" });
      return withAgents().map((session) => ({ session, id: session.model.incarnation?.id }));
    });
    await Promise.all(ending.map(({ session, id }) => session.until(({ incarnation }) => incarnation?.id !== id)));
  } while (withAgents().length > 0);
}

export const daemonHandlers: Handlers<"get_daemon_status" | "stop_daemon" | "shutdown"> = {
  get_daemon_status: {
    answer({ host: { home, registry, startedAt } }) {
      const sessions: DaemonStatus["sessions"] = {};
      for (const state of registry.all().map(({ model }) => stateName(model)))
        sessions[state] = (sessions[state] ?? 0) + 1;
      return { pid: process.pid, socket: home.socketPath, home: home.path, version: VERSION, startedAt, sessions };
    },
  },
  stop_daemon: {
    async answer({ host, command, respond }) {
      if (command.all) await endAllAgents(host);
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
