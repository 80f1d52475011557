import type { Agent } from "../agent.js";

export const goose: Agent = {
  name: "goose",
  command: "goose",
  args: ["acp"],
  install: "curl -fsSL https://github.com/block/goose/releases/download/stable/download_cli.sh | bash",
};
