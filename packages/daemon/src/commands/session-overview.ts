import type { SessionOverviewCommands } from "@holdfast/protocol";
import { type Call, type Handlers, mutation } from "./handler.js";

function withdraw({ host, command: { activeSessionId, promptId } }: Call<"withdraw_prompt">): boolean {
  const session = host.registry.get(activeSessionId);
  const waits = session.model.prompts.some(({ id, turn }) => id === promptId && !turn);
  if (waits) session.apply({ type: "cancel", promptId });
  return waits;
}

export const sessionOverviewHandlers: Handlers<keyof SessionOverviewCommands> = {
  withdraw_prompt: mutation(withdraw, (_call, withdrawn) => ({ withdrawn })),
};
