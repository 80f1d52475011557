import { fields } from "./checks.js";
import { correlationId, route } from "./common-fields.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";

/**
 * The offer of `withdraw_prompt`, of a handover's `successor`, of the feed's `status_changed`, and of a status's `title`,
 * `turn`, `queue`, `checkout` and `successor`. No attach requests it.
 */
export const SESSION_OVERVIEW = "session_overview_v1";

const sessionOverviewCommands = {
  /** Withdraws a prompt that waits, whoever sent it. Unlike `cancel_turn`, it leaves one that has started alone. */
  withdraw_prompt: command({
    capability: SESSION_OVERVIEW,
    params: fields({ ...route, promptId: correlationId }),
    result: typeOf<{ withdrawn: boolean }>(),
    effect: "journaled",
    answersLate: false,
    actsOnConversation: false,
  }),
};
export default sessionOverviewCommands;

/** The command of `session_overview_v1`. */
export type SessionOverviewCommands = CommandsOf<typeof sessionOverviewCommands>;
