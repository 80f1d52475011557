import type { HoldfastClient, SessionStatus } from "@holdfast/agent-connection";
import type { Context } from "../../context.js";
import { usageError } from "../../failure.js";
import { CONFIG_RESOLVED } from "../../sessions/launch.js";
import { givenSettings } from "../../sessions/open-options.js";
import { addRestrictions } from "../../sessions/restrictions.js";

/** Gives a session that exists the policy, the rules and the snapshots that `open` would, with what loosens it last. */
export async function applyGivenPermissions(
  context: Context,
  client: HoldfastClient,
  status: SessionStatus,
): Promise<void> {
  const { approve, snapshots, permissions: { allow = [] } = {} } = givenSettings(context);
  const { name, cwd } = status;
  // Only opening sets a policy, and only a name opens a session again.
  if (approve && !name && approve !== status.approve) {
    throw usageError(
      `This session has no name, so its policy cannot change from ${status.approve} to ${approve}.`,
      "Leave --approve out, or begin another thread.",
    );
  }
  if (snapshots === false && !name && status.snapshots) {
    throw usageError(
      "This session has no name, so its snapshots cannot be turned off.",
      "Leave --no-snapshots out, or begin another thread.",
    );
  }
  await addRestrictions(context, client, status);
  if (name && (approve || snapshots === false))
    await (await client.open({ name, cwd, approve, snapshots, ...CONFIG_RESOLVED })).dispose();
  if (allow.length > 0) await client.changeRules(status, { add: { allow } });
}
