import type { Agent } from "../agent.js";

export const cursor: Agent = {
  name: "cursor",
  command: "cursor-agent",
  args: ["acp"],
  install: "curl -fsS https://cursor.com/install | bash",
};
