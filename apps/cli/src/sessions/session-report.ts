import type { HoldfastClient, SessionStatus } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { label } from "../output/status-text.js";

/** Does something to the session that the command line names, and prints the state that it leaves. */
export async function reportOn(
  context: Context,
  act: (client: HoldfastClient, name: string) => Promise<SessionStatus>,
  connect: (context: Context) => Promise<HoldfastClient> = () => context.connect(),
): Promise<void> {
  const name = context.sessionName(context.args[0]);
  const status = await act(await connect(context), name);
  context.output.result(status, `${label(status)}: ${status.state}`);
}
