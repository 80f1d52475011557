import { type AnyCommand, isCapabilityList } from "@holdfast/daemon-client";
import { isRecord, type ResponseFrame } from "@holdfast/protocol";
import type { AttachRequest } from "./attach-result.js";

/**
 * Whether another user of the socket, by this attach, reattach or detach, may undo what `ours` negotiated. On Prime,
 * capabilities belong to the socket, and one detach ends a session's events for all of its users.
 */
export function isRival(command: AnyCommand, ours: AttachRequest): boolean {
  const { activeSessionId = ours.route, targetActiveSessionId } = command;
  if (activeSessionId === ours.route || targetActiveSessionId === ours.route) return true;
  if (command.type === "detach") return false;
  if (!Array.isArray(command.capabilities)) return true;
  const theirs = new Set(command.capabilities);
  if (command.supportsExtensionUi) theirs.add("extension_ui");
  return theirs.size !== ours.capabilities.length || !ours.capabilities.every((name) => theirs.has(name));
}

/** Whether the answer to a peer's command leaves the socket exactly these capabilities. */
export function keepsCapabilities(command: AnyCommand, response: ResponseFrame, proved: readonly string[]): boolean {
  if (command.type === "detach" || !response.success) return true;
  const { data } = response;
  const echo = isRecord(data) && isRecord(data.client) ? data.client.capabilities : undefined;
  return isCapabilityList(echo) && echo.length === proved.length && proved.every((name) => echo.includes(name));
}
