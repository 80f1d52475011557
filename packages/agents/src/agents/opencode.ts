import type { Agent } from "../agent.js";

export const opencode: Agent = {
  name: "opencode",
  command: "opencode",
  args: ["acp"],
  reportedName: "OpenCode",
  install: "npm install -g opencode-ai",
  login: { args: ["auth", "login"] },
};
