export type {
  ContentBlock,
  ElicitationSchema,
  McpServer,
  PermissionOption,
  SessionUpdate,
  StopReason,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk";
export * from "./commands.js";
export { isSessionName } from "./common-fields.js";
export type { CommandEffect, CommandTraits } from "./descriptor.js";
export * from "./errors.js";
export * from "./frames.js";
export * from "./framing.js";
export * from "./home.js";
export * from "./json.js";
export * from "./limits.js";
export type * from "./log.js";
export * from "./parse-command.js";
export type * from "./permissions.js";
export type * from "./session.js";
