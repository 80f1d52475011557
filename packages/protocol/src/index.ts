export type {
  ContentBlock,
  ElicitationSchema,
  McpServer,
  PermissionOption,
  SessionUpdate,
  StopReason,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk";
export * from "./acp-updates.js";
export * from "./agent-settings.js";
export type * from "./commands.js";
export * from "./control.js";
export * from "./correlated-prompts.js";
export * from "./episodes.js";
export * from "./errors.js";
export * from "./frames.js";
export * from "./framing.js";
export * from "./home.js";
export * from "./json.js";
export * from "./limits.js";
export type * from "./log.js";
export * from "./owned-cleanup.js";
export * from "./parse-command.js";
export type * from "./permissions.js";
export * from "./readiness.js";
export type * from "./session.js";
export * from "./upkeep.js";
