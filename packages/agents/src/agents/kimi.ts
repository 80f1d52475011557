import type { Agent } from "../agent.js";

export const kimi: Agent = {
  name: "kimi",
  command: "kimi",
  args: ["acp"],
  install: "npm install -g @moonshot-ai/kimi-code",
};
