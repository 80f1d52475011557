/**
 * The registry of commands. Each capability's module has its descriptors as its default export, which `export *` leaves
 * out, so the tables stay private.
 */

import acpUpdateCommands, { ACP_UPDATES, type AcpUpdateCommands } from "./acp-updates.js";
import agentSettingsCommands, { type AgentSettingsCommands, PROMPT_SETTINGS } from "./agent-settings.js";
import { AGENT_STARTUP } from "./agent-startup.js";
import backgroundWorkCommands, { type BackgroundWorkCommands } from "./background-work.js";
import { TURN_BUDGETS } from "./budgets.js";
import controlCommands, { type ControlCommands } from "./control.js";
import coreCommands, { type CoreCommands } from "./core.js";
import correlatedPromptCommands, {
  CORRELATED_PROMPT_LIFECYCLE,
  type CorrelatedPromptCommands,
} from "./correlated-prompts.js";
import type { CommandTraits, Descriptor } from "./descriptor.js";
import episodeCommands, { type EpisodeCommands, EXTERNAL_OUTCOMES } from "./episodes.js";
import homeFeedCommands, { type HomeFeedCommands } from "./home-feed.js";
import { NOTIFY } from "./notify.js";
import ownedCleanupCommands, { type OwnedCleanupCommands } from "./owned-cleanup.js";
import permissionRuleCommands, { type PermissionRuleCommands } from "./permission-rules.js";
import readinessCommands, { type ReadinessCommands } from "./readiness.js";
import { SESSION_LIST } from "./session-list.js";
import sessionOverviewCommands, { type SessionOverviewCommands } from "./session-overview.js";
import steeringCommands, { type SteeringCommands } from "./steering.js";
import transcriptCommands, { type TranscriptCommands } from "./transcript.js";
import turnChangeCommands, { type TurnChangeCommands } from "./turn-changes.js";
import undoCommands, { type UndoCommands } from "./undo.js";
import upkeepCommands, { type UpkeepCommands } from "./upkeep.js";
import worktreeCommands, { type WorktreeCommands } from "./worktrees.js";

export * from "./acp-updates.js";
export * from "./agent-settings.js";
export * from "./agent-startup.js";
export * from "./background-work.js";
export * from "./budgets.js";
export * from "./control.js";
export * from "./core.js";
export * from "./correlated-prompts.js";
export * from "./episodes.js";
export * from "./home-feed.js";
export * from "./notify.js";
export * from "./owned-cleanup.js";
export * from "./permission-rules.js";
export * from "./readiness.js";
export * from "./session-list.js";
export * from "./session-overview.js";
export * from "./steering.js";
export * from "./transcript.js";
export * from "./turn-changes.js";
export * from "./undo.js";
export * from "./upkeep.js";
export * from "./worktrees.js";

/** Every command of a Holdfast daemon. */
export interface Commands
  extends CoreCommands,
    ControlCommands,
    CorrelatedPromptCommands,
    OwnedCleanupCommands,
    AcpUpdateCommands,
    WorktreeCommands,
    EpisodeCommands,
    HomeFeedCommands,
    ReadinessCommands,
    PermissionRuleCommands,
    SessionOverviewCommands,
    SteeringCommands,
    UndoCommands,
    AgentSettingsCommands,
    UpkeepCommands,
    TurnChangeCommands,
    BackgroundWorkCommands,
    TranscriptCommands {}

/** A command's `type`. */
export type CommandType = keyof Commands;

/** A command of the given type, or of any. */
export type Command<Type extends CommandType = CommandType> = {
  [Each in Type]: { type: Each } & Commands[Each]["params"];
}[Type];

/** The `data` of a command's successful response. */
export type CommandResult<Type extends CommandType> = Commands[Type]["result"];

const DESCRIPTORS: Record<CommandType, Descriptor> = {
  ...coreCommands,
  ...controlCommands,
  ...correlatedPromptCommands,
  ...ownedCleanupCommands,
  ...acpUpdateCommands,
  ...worktreeCommands,
  ...episodeCommands,
  ...readinessCommands,
  ...permissionRuleCommands,
  ...agentSettingsCommands,
  ...undoCommands,
  ...upkeepCommands,
  ...backgroundWorkCommands,
  ...transcriptCommands,
  ...turnChangeCommands,
  ...steeringCommands,
  ...homeFeedCommands,
  ...sessionOverviewCommands,
};
export default DESCRIPTORS;

/** The capabilities of protocol v7 itself, which add no command. */
const CORE_CAPABILITIES: readonly string[] = [
  "attach_snapshot",
  "event_sequence",
  "extension_ui",
  "slim_attach",
  "chunked_snapshot",
  "client_owned_sessions",
  "session_input_admission",
];

/** These change the frames that an attachment gets, so an attach must prove them. */
const ATTACH_CAPABILITIES: readonly string[] = [...CORE_CAPABILITIES, CORRELATED_PROMPT_LIFECYCLE, ACP_UPDATES];

/** Every capability that a daemon of this release offers. */
export const CAPABILITIES: readonly string[] = Object.freeze([
  ...new Set([...CORE_CAPABILITIES, ...Object.values(DESCRIPTORS).flatMap(({ capability }) => capability ?? [])]),
  EXTERNAL_OUTCOMES,
  AGENT_STARTUP,
  NOTIFY,
  PROMPT_SETTINGS,
  TURN_BUDGETS,
  SESSION_LIST,
]);

/** Whether this is a capability that no attach requests, as its commands need only the offer. */
export function isOfferOnly(capability: string): boolean {
  return CAPABILITIES.includes(capability) && !ATTACH_CAPABILITIES.includes(capability);
}

/** The traits of any command, also of one that only Prime or a later release has. */
export function traitsOf(type: string): CommandTraits {
  if (Object.hasOwn(DESCRIPTORS, type)) return DESCRIPTORS[type as CommandType];
  // Prime's `steer` is a prompt, and its queries are known by their names.
  if (type === "steer") return DESCRIPTORS.prompt;
  const effect = /^(get_|list|read_)/.test(type) ? "read" : "unjournaled";
  return { capability: null, effect, answersLate: false, actsOnConversation: false };
}
