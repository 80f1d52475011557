import type { Agent } from "../agent.js";

export const opencode: Agent = {
  name: "opencode",
  command: "opencode",
  args: ["acp"],
  install: "npm install -g opencode-ai",
};
