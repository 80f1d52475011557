import type { Agent } from "../agent.js";
import { readCodexEntry } from "../transcripts/codex.js";

export const codex: Agent = {
  name: "codex",
  command: "codex-acp",
  args: [],
  reportedName: "@agentclientprotocol/codex-acp",
  install: "npm install -g @agentclientprotocol/codex-acp",
  reportsCost: "never",
  toolInput: {
    wrapsCommands: true,
    mcp: { marker: "_meta.is_mcp_tool_call", server: "rawInput.server", tool: "rawInput.tool" },
  },
  // The adapter sends its mode's approval policy with each turn, so no config can make it ask for more.
  asking: {
    modes: {
      set: "read-only",
      strict: [],
      loose: ["workspace-write", "agent", "agent-full-access"],
      isFixedInTurn: true,
    },
    sandboxNote:
      "Rules for commands hold only outside Codex's sandbox: it first tries a command there unasked, where it can read but cannot write or reach the network.",
  },
  // The others add a stricter review, or end the turn.
  plainAnswers: ["allow_permissions_turn", "decline"],
  outcomes: {
    failedState: { field: "_meta.codex.threadStatus.type", value: "systemError" },
    retry: {
      when: { field: "_meta.codex.error.willRetry", value: true },
      words: ["{_meta.codex.error.message}", "{_meta.codex.error.additionalDetails}"],
    },
  },
  options: { otherModeOptions: ["collaboration_mode"] },
  login: { args: ["cli", "login"], key: { method: "api-key", variables: ["CODEX_API_KEY", "OPENAI_API_KEY"] } },
  turnSignals: {
    started: { update: "session_info_update", path: ["_meta", "codex", "threadStatus", "type"], values: ["active"] },
    ended: {
      update: "session_info_update",
      path: ["_meta", "codex", "threadStatus", "type"],
      values: ["idle", "systemError", "notLoaded"],
    },
  },
  helperProcesses: [/(^|\/)codex-code-mode-host --listen /],
  hooks: {
    events: { start: "SessionStart", turn_end: "Stop", pre_compaction: "PreCompact", end: "SessionEnd" },
    unfinishedEvents: { cancelled: "Interrupt" },
    readTranscriptEntry: readCodexEntry,
    projectFile: ".codex/hooks.json",
    userFile: { variable: "CODEX_HOME", defaultDirectory: ".codex", path: "hooks.json" },
    timeoutUnitMs: 1000,
    installNote: "Codex will ask you to trust these hooks.",
  },
};
