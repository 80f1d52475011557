import type { Agent } from "../agent.js";

export const copilot: Agent = {
  name: "copilot",
  command: "copilot",
  args: ["--acp"],
  reportedName: "Copilot",
  install: "npm install -g @github/copilot",
  outcomes: { errorPrefix: "Error: " },
};
