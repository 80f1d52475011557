import type { Agent } from "../agent.js";

export const qwen: Agent = {
  name: "qwen",
  command: "qwen",
  args: ["--acp"],
  reportedName: "qwen-code",
  install: "npm install -g @qwen-code/qwen-code",
  minNodeMajor: 22,
  login: { args: [], note: "Type /auth in Qwen Code, and then /quit." },
};
