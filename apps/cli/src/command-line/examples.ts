/** What the help shows first: each a command line without the program's name, and what it is for. */
export const FIRST_EXAMPLES: readonly (readonly [string, string])[] = [
  ["prompt 'echo hello'", "Try the built-in shell agent"],
  ["attach fix --agent opencode", "Chat with an agent, in a new session"],
  ["prompt -s fix --no-wait 'Run the tests'", "Queue a turn, and go on"],
  ["ls", "See who needs an answer"],
];

/** By command, as the words after its name. */
export const EXAMPLES: Readonly<Record<string, readonly string[]>> = {
  prompt: ["-s fix --agent opencode 'Why does the build fail?'", "-s fix --no-wait --approve reads - < task.md"],
  exec: ["--agent opencode --approve reads 'Review the last commit'"],
  open: ["fix --agent opencode --approve all"],
  attach: ["fix --agent opencode", "fix"],
  approve: ["fix", "fix --option always", "fix --field branch=main --field force=no"],
  deny: ["fix"],
  cancel: ["fix"],
  wait: ["fix docs --timeout 600"],
  park: ["fix"],
  restart: ["fix", "fix docs --fresh", "--all"],
  close: ["fix docs"],
  rm: ["fix docs"],
  ls: ["--json", "--host build1 --host build2"],
  status: ["fix --json"],
  log: ["fix --follow", "fix --format markdown > fix.md", "fix --format jsonl > fix.jsonl"],
  search: ["'flaky test'"],
  prune: ["--older-than 30d --dry-run", "--older-than 30d"],
  backup: ["~/backups/holdfast-monday"],
  checkpoint: ["fix 'The parser is done'"],
  handover: ["fix 'Only the docs are left'"],
  "hooks install": ["claude --project"],
  set: ["fix mode plan"],
  console: ["--port 4780"],
  acp: ["--agent opencode"],
  completions: ["bash >> ~/.bashrc", "zsh >> ~/.zshrc", "fish > ~/.config/fish/completions/holdfast.fish"],
  "daemon stop": ["--all"],
};
