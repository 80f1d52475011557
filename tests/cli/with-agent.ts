import { type AgentStep, agentScript, type ScriptedAgentOptions, scriptedAgent } from "@holdfast/testkit";
import { onTestFinished } from "vitest";
import { sandbox } from "./sandbox.js";

/** A scripted agent that ends with the test. */
export function testAgent(options?: ScriptedAgentOptions) {
  const agent = scriptedAgent(options);
  onTestFinished(() => agent.dispose());
  return agent;
}

/** A sandbox with such an agent. */
export function withAgent(options?: ScriptedAgentOptions, given?: ReturnType<typeof sandbox>) {
  // Before the sandbox, so that it is disposed of after its sessions have been closed.
  const agent = testAgent(options);
  /** The arguments that play these steps in the session `s`. */
  const prompt = (steps: AgentStep[], ...flags: string[]) => [
    ...["prompt", "-s", "s", "--agent", agent.commandLine, ...flags],
    agentScript(steps),
  ];
  /** The parameters of each such request that the agent has had. */
  const received = (method: string) =>
    agent
      .records()
      .flatMap((each) => (each.type === "received" && each.message.method === method ? [each.message.params] : []));
  return { ...(given ?? sandbox()), agent, prompt, received };
}
