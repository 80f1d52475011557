import type { Agent } from "../agent.js";

export const qwen: Agent = {
  name: "qwen",
  command: "qwen",
  args: ["--acp"],
  reportedName: "qwen-code",
  install: "npm install -g @qwen-code/qwen-code",
  reportsCost: "never",
  toolInput: { mcp: { field: "_meta.toolName", pattern: /^mcp__(.+)/, separator: "__" } },
  asking: { modes: { set: "default", strict: ["plan"], loose: ["auto", "auto-edit", "yolo"] } },
  // The others also change its mode. On leaving plan mode, this one goes to the mode that asks.
  plainAnswers: ["proceed_once"],
  minNodeMajor: 22,
  login: { args: [], note: "Type /auth in Qwen Code, and then /quit." },
};
