import type { AgentSettingsCommands } from "@holdfast/protocol";
import { resolveSetting } from "../decisions/offered-options.js";
import { Refusal } from "../refusal.js";
import { readEvent } from "../sessions/session.js";
import { statusOf } from "../views/status.js";
import { type Handlers, mutation } from "./handler.js";

export const agentSettingsHandlers: Handlers<keyof AgentSettingsCommands> = {
  set_option: mutation(
    ({ host, command: { activeSessionId, key, value } }) => {
      const session = host.registry.get(activeSessionId);
      const { sequence } = session.head;
      const [resolvedKey] = resolveSetting(session, key, value);
      session.apply({ type: "set_option", key, value });
      return { sequence, request: session.model.incarnation?.setting?.request, resolvedKey };
    },
    async ({ host, client, command }, { sequence, request, resolvedKey }) => {
      const session = host.registry.get(command.activeSessionId);
      const isSettled = (): boolean =>
        session.model.record.phase.state !== "live" ||
        !request ||
        session.model.incarnation?.setting?.request !== request;
      await session.until(isSettled, client.closed);
      const row = host.store.log.nextOfType(session.id, sequence, "option_changed");
      const event = row && readEvent(row);
      if (event?.type !== "option_changed" || event.key !== (resolvedKey ?? command.key))
        throw new Refusal("command_result_uncertain");
      if (event.failure) throw Refusal.of(event.failure, false);
      return statusOf(session);
    },
  ),
};
