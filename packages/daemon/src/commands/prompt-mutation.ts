/** A command that brings a prompt, for which the agent may have to be started again so that it asks. */
import { needsRelaunch } from "../decisions/asking.js";
import type { Call, Handler, Mutation } from "./handler.js";

type PromptCommand = "prompt" | "follow_up" | "prompt_and_wait" | "submit_correlated_prompt";

/** A restart could end what the agent's turns left running, so it needs a look that finds nothing. */
function lookForWork({ host, command }: Call<PromptCommand>): Promise<boolean> | undefined {
  const session = host.registry.find(command.activeSessionId);
  const choice = { approve: command.approve ?? null, rules: command.permissions };
  if (!session || !needsRelaunch(session.model, choice)) return undefined;
  return session.work.look().then((hasLooked) => hasLooked && session.work.tasks.length === 0);
}

export function promptMutation<Type extends PromptCommand, Receipt>(
  admit: (call: Call<Type>, mayRelaunch?: boolean) => Receipt,
  answer: (call: Call<Type>, receipt: Receipt) => ReturnType<Handler<Type>["answer"]>,
): Mutation<Type> {
  return { prepare: (call) => lookForWork(call as Call<PromptCommand>), admit, answer };
}
