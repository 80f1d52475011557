import type { Agent } from "../agent.js";
import { readClaudeEntry } from "../transcripts/claude.js";

export const claude: Agent = {
  name: "claude",
  command: "claude-agent-acp",
  args: [],
  reportedName: "@agentclientprotocol/claude-agent-acp",
  install: "npm install -g @agentclientprotocol/claude-agent-acp",
  reportsCost: "at_turn_end",
  toolInput: { mcp: { field: "_meta.claudeCode.toolName", pattern: /^mcp__(.+)/, separator: "__" } },
  minNodeMajor: 22,
  asking: {
    modes: { set: "default", strict: ["plan", "dontAsk"], loose: ["auto", "acceptEdits", "bypassPermissions"] },
  },
  // With this variable, the adapter assumes that it is nested in a Claude Code session.
  unset: ["CLAUDECODE"],
  // The extension `jetbrains.air` reports retries too, but takes the input and output from tool calls.
  sessionMeta: { claudeCode: { emitRawSDKMessages: [{ type: "system", subtype: "api_retry" }] } },
  outcomes: {
    retry: {
      method: "_claude/sdkMessage",
      when: { field: "message.subtype", value: "api_retry" },
      words: ["attempt {message.attempt} of {message.max_retries}", "HTTP {message.error_status}", "{message.error}"],
    },
  },
  options: { resolvesModels: true },
  turnSignals: { ended: { update: "usage_update", path: ["_meta", "_claude/origin", "kind"] } },
  hooks: {
    events: { start: "SessionStart", turn_end: "Stop", pre_compaction: "PreCompact", end: "SessionEnd" },
    unfinishedEvents: { cancelled: "Interrupt", failed: "StopFailure" },
    readTranscriptEntry: readClaudeEntry,
    projectFile: ".claude/settings.json",
    userFile: { variable: "CLAUDE_CONFIG_DIR", defaultDirectory: ".claude", path: "settings.json" },
    timeoutUnitMs: 1000,
  },
};
