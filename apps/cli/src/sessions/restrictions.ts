import type { HoldfastClient, LaunchOptions, SessionStatus } from "@holdfast/agent-connection";
import { joinRules, missingRestrictions } from "@holdfast/config";
import { parseRules } from "../command-line/values.js";
import type { Context } from "../context.js";
import { launchOptions } from "./launch.js";

/** For a client that prompts a session without opening it: adds the `deny` and `ask` rules that opening would. */
export async function addRestrictions(context: Context, client: HoldfastClient, status: SessionStatus): Promise<void> {
  if (status.state === "closed" || status.external) return;
  const { ask, deny } = parseRules(context.options) ?? {};
  const add = joinRules(await missingRestrictions(context.config, status), { ask, deny });
  if (add) await client.changeRules(status, { add });
}

/** What a server does before it prompts a session for one of its clients. */
export async function prepareLaunch(context: Context, status: SessionStatus): Promise<LaunchOptions> {
  await addRestrictions(context, await context.connect(), status);
  return launchOptions(context, status);
}
