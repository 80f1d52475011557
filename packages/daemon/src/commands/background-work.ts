import { setTimeout as delay } from "node:timers/promises";
import type { BackgroundWorkCommands } from "@holdfast/protocol";
import { AGENT_TURN_QUIET_MS, agentTurnOf } from "../decisions/agent-turn.js";
import type { Model } from "../decisions/draft.js";
import { Refusal } from "../refusal.js";
import type { Client } from "../server/client.js";
import { HOLDER_SILENCE_MS } from "../sessions/holder-driver.js";
import type { Session } from "../sessions/session.js";
import type { Handlers } from "./handler.js";

/** Nothing tells of a process's end, so it is looked for, less often the longer it runs. */
const POLL_MS = { first: 100, last: 2000 };

function hasNoTurn(model: Model): boolean {
  return model.prompts.length === 0 && model.record.phase.state !== "starting" && !agentTurnOf(model);
}

/** Waits until no turn runs or waits, the agent's own included. */
export async function turnsEnded(session: Session, { closed }: Client): Promise<void> {
  const isCaughtUp = ({ linked, record }: Model): boolean => linked || record.phase.state !== "live";
  // The agent may have begun a turn while no daemon ran, which only its holder knows.
  if (!isCaughtUp(session.model)) {
    await Promise.race([session.until(isCaughtUp, closed), delay(HOLDER_SILENCE_MS, undefined, { ref: false })]);
  }
  await session.until(hasNoTurn, closed);
}

export const backgroundWorkHandlers: Handlers<keyof BackgroundWorkCommands> = {
  wait_for_background: {
    async answer({ host, client, command }) {
      const session = host.registry.get(command.activeSessionId);
      const pause = (ms: number): Promise<void> => delay(ms, undefined, { ref: false });
      let wasWorking = false;
      for (let pollMs = POLL_MS.first; !client.closed.aborted; pollMs = Math.min(2 * pollMs, POLL_MS.last)) {
        await turnsEnded(session, client);
        if (!(await session.work.look())) throw new Refusal("internal_error");
        const isWorking = session.work.tasks.length > 0;
        if (isWorking) await pause(pollMs);
        // An agent may wake at the end of its task.
        else if (wasWorking && session.model.record.agent) await pause(AGENT_TURN_QUIET_MS);
        else if (hasNoTurn(session.model)) break;
        wasWorking = isWorking;
      }
      await client.feedOf(session.id)?.caughtUp();
      return undefined;
    },
  },
};
