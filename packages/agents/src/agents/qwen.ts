import type { Agent } from "../agent.js";

export const qwen: Agent = {
  name: "qwen",
  command: "qwen",
  args: ["--acp"],
  install: "npm install -g @qwen-code/qwen-code",
};
