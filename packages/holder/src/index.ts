export {
  INERT_DEADLINE_MS,
  MAX_LINE_BYTES,
  MAX_UNACKNOWLEDGED_BYTES,
  MAX_UNREAD_INPUT_BYTES,
  STDERR_TAIL_BYTES,
} from "./limits.js";
export { connectHolder, type HolderLink, type HolderLinkOptions } from "./link.js";
export { type Lock, tryLock } from "./lock.js";
export { endProcessGroup } from "./process-group.js";
export { identify, isRunning, type ProcessIdentity } from "./process-table.js";
export { type HolderOptions, spawnHolder } from "./spawn.js";
export type { AgentLaunch, HolderRecord } from "./wire.js";
