/** The name of the agent that is part of Holdfast. */
export const SHELL_AGENT = "shell";

export interface BuiltInAgent {
  words: readonly [string, ...string[]];
  /** Shown to the user, and never run. */
  install: string;
  unset?: readonly string[];
}

export const BUILT_IN_AGENTS: ReadonlyMap<string, BuiltInAgent> = new Map(
  Object.entries<BuiltInAgent>({
    claude: {
      words: ["claude-agent-acp"],
      install: "npm install -g @agentclientprotocol/claude-agent-acp",
      // With it, the adapter takes itself for a session nested in Claude Code.
      unset: ["CLAUDECODE"],
    },
    codex: { words: ["codex-acp"], install: "npm install -g @agentclientprotocol/codex-acp" },
    copilot: { words: ["copilot", "--acp"], install: "npm install -g @github/copilot" },
    cursor: { words: ["cursor-agent", "acp"], install: "curl -fsS https://cursor.com/install | bash" },
    gemini: { words: ["gemini", "--acp"], install: "npm install -g @google/gemini-cli" },
    goose: {
      words: ["goose", "acp"],
      install: "curl -fsSL https://github.com/block/goose/releases/download/stable/download_cli.sh | bash",
    },
    kimi: { words: ["kimi", "acp"], install: "npm install -g @moonshot-ai/kimi-code" },
    opencode: { words: ["opencode", "acp"], install: "npm install -g opencode-ai" },
    qwen: { words: ["qwen", "--acp"], install: "npm install -g @qwen-code/qwen-code" },
  }),
);

/** The command that installs `program`, if it is a built-in agent's. */
export function installCommandOf(program: string): string | undefined {
  return [...BUILT_IN_AGENTS.values()].find(({ words }) => words[0] === program)?.install;
}
