import type { SessionRoute } from "./commands.js";

/** The offer of `get_owned_session_cleanup`. No attach requests it. */
export const OWNED_SESSION_CLEANUP = "authoritative_owned_session_cleanup_v1";

/** `settled` means that the session has ended and its agent's process group was seen to be gone. */
export type CleanupStatus = "active" | "stopping" | "settled";

/** The command of `authoritative_owned_session_cleanup_v1`, which any client may send. */
export interface OwnedCleanupCommands {
  get_owned_session_cleanup: { params: SessionRoute; result: { status: CleanupStatus } };
}
