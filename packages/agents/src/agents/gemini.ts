import type { Agent } from "../agent.js";

export const gemini: Agent = {
  name: "gemini",
  command: "gemini",
  args: ["--acp"],
  reportedName: "gemini-cli",
  install: "npm install -g @google/gemini-cli",
  hooks: {
    events: { start: "SessionStart", turn_end: "AfterAgent", pre_compaction: "PreCompress", end: "SessionEnd" },
    projectFile: ".gemini/settings.json",
    userFile: { variable: "GEMINI_CLI_HOME", defaultDirectory: ".", path: ".gemini/settings.json" },
    timeoutUnitMs: 1,
  },
};
