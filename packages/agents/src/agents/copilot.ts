import type { Agent } from "../agent.js";

const MODES = "https://agentclientprotocol.com/protocol/session-modes";

export const copilot: Agent = {
  name: "copilot",
  command: "copilot",
  args: ["--acp"],
  reportedName: "Copilot",
  install: "npm install -g @github/copilot",
  reportsCost: "never",
  asking: {
    modes: { set: `${MODES}#agent`, strict: [`${MODES}#plan`], loose: [`${MODES}#autopilot`] },
    looseOptions: { allow_all: "on" },
  },
  outcomes: { errorPrefix: "Error: " },
  dropsStdioServers:
    "Copilot takes no stdio server from a client. Add it to ~/.copilot/mcp-config.json, or serve it over HTTP.",
  login: { args: ["login"] },
};
