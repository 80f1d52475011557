import { noParams } from "./common-fields.js";
import type { SessionStateName } from "./control.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";

/** The offer of `get_readiness`. No attach requests it. */
export const READINESS = "readiness_v1";

/** The version of all that the lifeboat relies on. A later one keeps all of an earlier one. */
export const READINESS_CONTRACT: number = 1;

/** Whether a daemon can serve. It has counts and states, and never a prompt, transcript or name. */
export interface Readiness {
  contract: number;
  /** The store answers, and no holder's link is still pending. */
  ready: boolean;
  pid: number;
  version: string;
  /** The newest format that this release writes, and the oldest reader that this store admits. */
  store: { format: number; minReader: number };
  sessions: Partial<Record<SessionStateName, number>>;
  holders: { linked: number; pending: number; unreachable: number };
}

const readinessCommands = {
  get_readiness: command({
    capability: READINESS,
    params: noParams,
    result: typeOf<Readiness>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
};
export default readinessCommands;

/** The command of `readiness_v1`. */
export type ReadinessCommands = CommandsOf<typeof readinessCommands>;
