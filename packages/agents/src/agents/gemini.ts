import type { Agent } from "../agent.js";
import { readGeminiEntry } from "../transcripts/gemini.js";

export const gemini: Agent = {
  name: "gemini",
  command: "gemini",
  args: ["--acp"],
  reportedName: "gemini-cli",
  install: "npm install -g @google/gemini-cli",
  reportsCost: "never",
  toolInput: {
    commandInTitle: true,
    directoryInContent: /^\[(?:in|current working directory) (.*?)\](?: [([]|$)/,
    mcp: {
      marker: "_meta.gemini-cli.mcp",
      server: "_meta.gemini-cli.mcp.server_name",
      tool: "_meta.gemini-cli.mcp.tool_name",
    },
  },
  asking: { modes: { set: "default", strict: ["plan"], loose: ["autoEdit", "yolo"] } },
  options: { modeText: { prefix: "[MODE_UPDATE] ", onlyWhenSet: ["yolo"] } },
  folderTrust: {
    homeVariable: "GEMINI_CLI_HOME",
    directory: ".gemini",
    rulesVariable: "GEMINI_CLI_TRUSTED_FOLDERS_PATH",
    overrideVariable: "GEMINI_CLI_TRUST_WORKSPACE",
    advice: "Run gemini there and trust the folder, or set GEMINI_CLI_TRUST_WORKSPACE=true.",
  },
  login: {
    args: [],
    note: "If Gemini does not ask you to log in, type /auth. Then type /quit.",
    key: { method: "gemini-api-key", variables: ["GEMINI_API_KEY"] },
    savedChoice: { homeVariable: "GEMINI_CLI_HOME", path: ".gemini/settings.json", marker: '"selectedType"' },
  },
  hooks: {
    events: { start: "SessionStart", turn_end: "AfterAgent", pre_compaction: "PreCompress", end: "SessionEnd" },
    readTranscriptEntry: readGeminiEntry,
    projectFile: ".gemini/settings.json",
    userFile: { variable: "GEMINI_CLI_HOME", defaultDirectory: ".", path: ".gemini/settings.json" },
    timeoutUnitMs: 1,
  },
};
