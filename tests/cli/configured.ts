import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type AgentStep, agentScript, type ScriptedAgentOptions, scriptedAgent } from "@holdfast/testkit";
import { onTestFinished } from "vitest";
import { sandbox } from "./sandbox.js";

/** A sandbox with a scripted agent that can restore, and ways to write files for it. */
export function configured(options: ScriptedAgentOptions = {}) {
  const agent = scriptedAgent({ capabilities: ["resume"], ...options });
  onTestFinished(() => agent.dispose());
  const box = sandbox();
  const write = (path: string, content: string | Buffer | object) => {
    const file = join(box.root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
    return file;
  };
  const userConfig = (content: string | Buffer | object) => write(".config/holdfast/config.jsonc", content);
  const prompt = (steps: AgentStep[], ...flags: string[]) => ["prompt", "-s", "s", ...flags, agentScript(steps)];
  /** The parameters of each such request that the agent has had. */
  const received = (method: string) =>
    agent
      .records()
      .flatMap((each) => (each.type === "received" && each.message.method === method ? [each.message.params] : []));
  const program = { command: agent.command, args: agent.args };
  return { ...box, agent, program, byCommand: ["--agent", agent.commandLine], write, userConfig, prompt, received };
}
