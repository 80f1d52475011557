/** The options that several commands take, or that their common code reads. Any other is in its command's file. */
export const SHARED_OPTIONS = {
  home: {
    type: "string",
    value: "DIR",
    help: "Keep all state here (default: HOLDFAST_HOME, else the XDG state directory)",
  },
  json: { type: "boolean", help: "Print one JSON object a line, errors included" },
  help: { type: "boolean", short: "h", help: "Show help" },
  version: { type: "boolean", short: "V", help: "Show the version" },
  session: { type: "string", short: "s", value: "NAME", help: "The session (default: this directory's own)" },
  agent: { type: "string", value: "AGENT", help: `A new session's agent: a name from holdfast agents, or "CMD ARGS"` },
  approve: { type: "string", value: "POLICY", help: "Answer permission requests: all, reads, none or ask" },
  allow: {
    type: "string",
    multiple: true,
    value: "RULE",
    help: "Allow what matches, as in 'edit(src/**)'. May be repeated",
  },
  ask: { type: "string", multiple: true, value: "RULE", help: "Ask about what matches, even if a rule allows it" },
  deny: { type: "string", multiple: true, value: "RULE", help: "Deny what matches, as in 'execute(git push *)'" },
  "start-timeout": { type: "string", value: "S", help: "Seconds for each step of the agent's start (default: 120)" },
  timeout: { type: "string", value: "S", help: "Stop waiting after this many seconds" },
  "max-tool-calls": { type: "string", value: "N", help: "Cancel the turn if it calls more tools than this" },
  "max-time": { type: "string", value: "TIME", help: "Cancel the turn if it runs for longer than this: 90s, 10m" },
  "max-cost": { type: "string", value: "AMOUNT", help: "Cancel the turn if it costs more: 2.50 (US dollars), 2.50EUR" },
  "no-wait": { type: "boolean", help: "Return as soon as the session has taken the prompt" },
  interrupt: { type: "boolean", help: "Cancel the running turn, and run this prompt next, ahead of the queue" },
  id: { type: "string", value: "ID", help: "Run at most once: the same ID again prints the first result" },
  from: { type: "string", value: "NAME", help: "Begin with this session's handover, in its directory" },
  all: {
    type: "boolean",
    help: "ls: ended exec sessions too. restart: every lost session. daemon stop: first park or close every session",
  },
  cwd: { type: "string", value: "DIR", help: "The session's directory (default: the current one)" },
  model: { type: "string", value: "MODEL", help: "The agent's model, from now on" },
  mode: { type: "string", value: "MODE", help: "The agent's mode, such as plan, from now on" },
  "add-dir": {
    type: "string",
    multiple: true,
    value: "DIR",
    help: "Let the agent work in this directory too. May be repeated",
  },
  "system-prompt": { type: "string", value: "TEXT", help: "Append this to the agent's system prompt" },
  "mcp-config": { type: "string", value: "FILE", help: "Give the agent the MCP servers in this JSON file" },
  "park-after": { type: "string", value: "TIME", help: "Park when idle for this long: 90s, 2h, never (default: 30m)" },
  "no-project": { type: "boolean", help: "Leave out the project's .holdfast.jsonc" },
  worktree: { type: "boolean", help: "Give a new session a git worktree of its own, on a new branch" },
  base: { type: "string", value: "REF", help: "Begin the worktree at this commit (default: HEAD)" },
  "no-snapshots": { type: "boolean", help: "Record no changes to files from now on, so there is no diff or undo" },
  file: { type: "string", multiple: true, value: "FILE", help: "Attach this text file, image or PDF. May be repeated" },
  "prompt-file": { type: "string", value: "FILE", help: "Read the prompt from this file" },
  stdin: { type: "boolean", help: "Add what is piped to stdin to the prompt, after its text" },
  format: { type: "string", value: "text|result", help: "result prints one JSON object for the turn, however it ends" },
  ephemeral: { type: "boolean", help: "Use a temporary home and daemon, and leave nothing of them behind" },
  resume: { type: "string", value: "ID", help: "Adopt this session of the agent's own CLI" },
  host: { type: "string", value: "HOST", help: "Work on this machine, through ssh. ls takes several" },
  "remote-bin": { type: "string", value: "PATH", help: "The holdfast program on HOST (default: holdfast on its PATH)" },
  "remote-home": { type: "string", value: "DIR", help: "The home on HOST (default: its own)" },
} as const satisfies OptionSpecs;

/** A name has one type and short form in every command that takes it, so it can stand before the command too. */
export interface OptionSpec {
  type: "string" | "boolean";
  short?: string;
  /** It may be given several times. */
  multiple?: true;
  /** What the help calls its value. */
  value?: string;
  help: string;
}

export type OptionSpecs = Readonly<Record<string, OptionSpec>>;

type SharedName = keyof typeof SHARED_OPTIONS;

type ValueOf<Spec> = Spec extends { multiple: true } ? string[] : Spec extends { type: "string" } ? string : true;

export type OptionValues<Specs> = { -readonly [Name in keyof Specs]?: ValueOf<Specs[Name]> };

export type Options = OptionValues<typeof SHARED_OPTIONS>;

/** These shared options, in this order. */
export function sharedOptions<Name extends SharedName>(...names: Name[]): Pick<typeof SHARED_OPTIONS, Name> {
  return Object.fromEntries(names.map((name) => [name, SHARED_OPTIONS[name]])) as Pick<typeof SHARED_OPTIONS, Name>;
}

/** The options that every command takes. */
export const GLOBAL_OPTIONS: OptionSpecs = sharedOptions("home", "json", "help", "version");

/** The options of every command that can work on another machine. */
export const REMOTE_OPTIONS: OptionSpecs = sharedOptions("host", "remote-bin", "remote-home");

/** The options of every command that opens a session. */
export const OPEN_OPTIONS: readonly SharedName[] = [
  "agent",
  "cwd",
  "model",
  "mode",
  "approve",
  "allow",
  "ask",
  "deny",
  "add-dir",
  "system-prompt",
  "mcp-config",
  "park-after",
  "start-timeout",
  "no-project",
  "worktree",
  "base",
  "no-snapshots",
];

/** The options of a turn's budget. */
export const BUDGET_OPTIONS: readonly SharedName[] = ["max-tool-calls", "max-time", "max-cost"];

export const LOG_FORMATS: readonly string[] = ["text", "markdown", "jsonl"];
