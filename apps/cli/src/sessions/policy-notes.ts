/** Tells of a policy that is not in force, where no turn's own events will. */
import type { ApprovalPolicy, HoldfastClient, SessionStatus, Turn } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { olderDaemonWarning, warningText } from "../output/policy-text.js";

export function notePolicy({ output }: Context, status: SessionStatus, given: ApprovalPolicy | undefined): void {
  const text = warningText(status.policyWarning ?? olderDaemonWarning(status, given));
  if (text) output.quote(text);
  if (status.limitWarning) output.quote(warningText(status.limitWarning) as string);
}

/** A turn that is watched brings its own warning, unless the daemon is an older one. */
export async function noteTurnPolicy(
  context: Context,
  client: HoldfastClient,
  session: string,
  turn: Turn,
  given: ApprovalPolicy | undefined,
): Promise<void> {
  const isWatched = !context.options["no-wait"];
  if (isWatched && (given ?? "all") === "all") return;
  await turn.admission;
  const status = await client.sessionStatus(session, { quick: true });
  notePolicy(context, isWatched ? { ...status, policyWarning: undefined, limitWarning: undefined } : status, given);
}
