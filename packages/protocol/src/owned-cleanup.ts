import { routeOnly } from "./common-fields.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";

/** The offer of `get_owned_session_cleanup`. No attach requests it. */
export const OWNED_SESSION_CLEANUP = "authoritative_owned_session_cleanup_v1";

/** `settled` means that the session has ended and its agent's process group was seen to be gone. */
export type CleanupStatus = "active" | "stopping" | "settled";

const ownedCleanupCommands = {
  get_owned_session_cleanup: command({
    capability: OWNED_SESSION_CLEANUP,
    params: routeOnly,
    result: typeOf<{ status: CleanupStatus }>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
};
export default ownedCleanupCommands;

/** The command of `authoritative_owned_session_cleanup_v1`, which any client may send. */
export type OwnedCleanupCommands = CommandsOf<typeof ownedCleanupCommands>;
