const MIB = 1024 * 1024;

/** The longest line that an agent may write, without its newline. A longer one ends the agent. */
export const MAX_LINE_BYTES: number = 64 * MIB;

/** How much of an agent's output a holder keeps unacknowledged before it stops reading. */
export const MAX_UNACKNOWLEDGED_BYTES: number = 128 * MIB;

/** How much input an agent may leave unread. One more line then ends the agent. */
export const MAX_UNREAD_INPUT_BYTES: number = 128 * MIB;

/** How much of the end of an agent's stderr a holder keeps. */
export const STDERR_TAIL_BYTES: number = 8 * 1024;

/** How long a holder waits to be told to start before it exits. */
export const INERT_DEADLINE_MS: number = 60_000;
