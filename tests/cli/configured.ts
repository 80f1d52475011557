import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type AgentStep, agentScript, type ScriptedAgentOptions } from "@holdfast/testkit";
import { withAgent } from "./with-agent.js";

/** A sandbox with a scripted agent that can restore, and ways to write files for it. */
export function configured(options: ScriptedAgentOptions = {}) {
  const box = withAgent({ capabilities: ["resume"], ...options });
  const { agent } = box;
  const write = (path: string, content: string | Buffer | object) => {
    const file = join(box.root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
    return file;
  };
  const userConfig = (content: string | Buffer | object) => write(".config/holdfast/config.jsonc", content);
  const prompt = (steps: AgentStep[], ...flags: string[]) => ["prompt", "-s", "s", ...flags, agentScript(steps)];
  const program = { command: agent.command, args: agent.args };
  return { ...box, program, byCommand: ["--agent", agent.commandLine], write, userConfig, prompt };
}
