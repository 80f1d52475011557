import { randomId, withDelivery } from "@holdfast/daemon-client";
import type { SteerResult } from "@holdfast/protocol";
import type { Attachment } from "./attachment.js";
import { hasCode } from "./errors.js";

/** What {@link Session.steer} takes. */
export interface SteerOptions {
  /**
   * Makes the message safe to send again, from any client: once it has gone to the agent, the same id and text send
   * nothing, and give the first result. It has 1 to 128 characters.
   */
  id?: string;
}

export async function steerTurn(
  { connection, activeSessionId }: Attachment,
  message: string,
  { id: steerId = randomId() }: SteerOptions,
): Promise<SteerResult> {
  const sessionId = connection.sessionId as string;
  try {
    return await connection.call({ type: "steer_turn", activeSessionId, sessionId, steerId, message });
  } catch (error) {
    // The daemon that offered the command was rolled back, perhaps after it had taken this one.
    throw hasCode(error, "unknown_command") ? withDelivery(error, true) : error;
  }
}
