import type { Agent } from "../agent.js";

/** Patterns for `bash`, `edit`, `webfetch` and MCP's `SERVER_TOOL`. The plain names would replace the user's own entries. */
const ASKED = ["bas?", "edi?", "webfetc?", "*_*"];
/** The tool `task`. A subagent's requests never reach the client, so its turn would wait for ever. */
const SUBAGENTS = "tas?";
const NO_EDITS = { permission: { "edi?": "deny" } };

export const opencode: Agent = {
  name: "opencode",
  command: "opencode",
  args: ["acp"],
  reportedName: "OpenCode",
  install: "npm install -g opencode-ai",
  reportsCost: "at_turn_end",
  asking: {
    variables: {
      OPENCODE_PERMISSION: Object.fromEntries(ASKED.map((name) => [name, "ask"])),
      OPENCODE_CONFIG_CONTENT: {
        // The last permission that matches wins, and those that `tools` names come first. So the user's own all win.
        tools: { ...Object.fromEntries(ASKED.map((name) => [name, true])), [SUBAGENTS]: false },
        // These two deny edits by themselves, which any permission in a config would override.
        agent: { plan: NO_EDITS, explore: NO_EDITS },
      },
    },
  },
  login: { args: ["auth", "login"] },
};
