import type { Agent } from "../agent.js";

export const copilot: Agent = {
  name: "copilot",
  command: "copilot",
  args: ["--acp"],
  reportedName: "Copilot",
  install: "npm install -g @github/copilot",
  outcomes: { errorPrefix: "Error: " },
  dropsStdioServers:
    "Copilot takes no stdio server from a client. Add it to ~/.copilot/mcp-config.json, or serve it over HTTP.",
  login: { args: ["login"] },
};
