import type { HoldfastClient, SessionStatus } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { EXIT } from "../failure.js";
import { label } from "../output/status-text.js";

/** What became of one session, for `--json` and as text. */
export interface Report {
  value: object;
  text: string;
}

export type SessionAction = (client: HoldfastClient, name: string) => Promise<Report>;

export function stateReport(status: SessionStatus): Report {
  return { value: status, text: `${label(status)}: ${status.state}` };
}

/** Does something to each session that the command line names, prints what became of it, and gives the exit code. */
export async function reportOn(
  context: Context,
  act: SessionAction,
  connect: (context: Context) => Promise<HoldfastClient> = () => context.connect(),
): Promise<number> {
  const names = [...new Set(context.args)];
  if (names.length > 1)
    return (await import("./each-session.js")).actOnEach(context, await connect(context), names, act);
  const name = context.sessionName(names[0]);
  const { value, text } = await act(await connect(context), name);
  context.output.result(value, text);
  return EXIT.done;
}
