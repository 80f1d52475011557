import { CapabilityError, type SessionStatus } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { usageError } from "../failure.js";
import { connectUnderContract } from "../lifecycle/contract.js";

/** What a session that goes on from another inherits, unless the command line says otherwise. */
export interface Inheritance {
  source?: SessionStatus;
  brief?: string;
  /** Names the session that goes on in its source's status, where the daemon keeps that. */
  link?(successor: string): Promise<void>;
}

export async function takeOver(context: Context, from: string, name: string): Promise<Inheritance> {
  const client = await connectUnderContract(context);
  context.sessionName(from);
  const source = await client.sessionStatus(from);
  if ([source.name, source.activeSessionId].includes(name)) {
    throw usageError("A session cannot go on from itself.", "Name another with -s, or leave -s out.");
  }
  // The same --id again must meet the same text, so a brief that is still true is not written anew.
  const { brief } = await client.handover(source, { reuse: true });
  context.sessionName(name);
  if (context.options.session === undefined) context.output.note(`Going on in the session ${name}`);
  const link = async (successor: string): Promise<void> => {
    await client.handover(source, { reuse: true, successor }).catch((error: unknown) => {
      if (!(error instanceof CapabilityError))
        context.output.note(`The session ${from} could not be marked as handed over.`);
    });
  };
  return { brief, source, link };
}
