const KiB = 1024;
const MiB = 1024 * KiB;

/** The default for `maxInboundFrameBytes`: one frame at a client, in raw bytes before parsing. */
export const DEFAULT_MAX_INBOUND_FRAME_BYTES: number = 128 * MiB;
/** One command frame at the daemon, without its newline. */
export const MAX_COMMAND_FRAME_BYTES: number = 64 * MiB;
/** Levels of JSON nesting in a command or in a line from an agent. */
export const MAX_JSON_DEPTH: number = 256;
/** Characters in a session's name. */
export const MAX_SESSION_NAME_LENGTH: number = 256;
/** Characters in a client id or a command id. */
export const MAX_ID_LENGTH: number = 1024;
/** Characters in a correlation id. */
export const MAX_CORRELATION_ID_LENGTH: number = 128;
/** Prompts that wait behind a session's running turn. */
export const MAX_QUEUED_PROMPTS: number = 1024;
/** Permission requests that wait for an answer in one session. Further ones are answered `cancelled`. */
export const MAX_OPEN_PERMISSIONS: number = 256;
/** Permission rules of one session, or of one prompt. */
export const MAX_RULES: number = 1024;
/** Characters in one permission rule. */
export const MAX_RULE_LENGTH: number = 4096;
/** Characters in all the permission rules of one session, or of one prompt. */
export const MAX_RULES_LENGTH: number = 128 * KiB;
/** The size that the daemon aims for in one snapshot chunk. A single larger message gets a chunk to itself. */
export const SNAPSHOT_CHUNK_BYTES: number = 512 * KiB;
/** How long an agent may take over each step of its start, unless its session says otherwise. */
export const DEFAULT_START_TIMEOUT_MS: number = 120_000;
/** How long a client-owned session outlives its owner's last socket. */
export const OWNER_GRACE_MS: number = 30_000;
/** Characters in the note of a checkpoint or handover. */
export const MAX_NOTE_LENGTH: number = 16_384;
/** How long a session that can restore is idle before it parks itself, unless it says otherwise. */
export const DEFAULT_PARK_AFTER_MS: number = 30 * 60_000;
