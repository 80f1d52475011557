/** An option means the same in every command that takes it, so it can stand before the command too. */
export const OPTIONS = {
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
  "start-timeout": { type: "string", value: "S", help: "Seconds for each step of the agent's start (default: 120)" },
  timeout: { type: "string", value: "S", help: "Stop waiting after this many seconds" },
  "no-wait": { type: "boolean", help: "Return as soon as the session has taken the prompt" },
  id: { type: "string", value: "ID", help: "Run at most once: the same ID again prints the first result" },
  from: { type: "string", value: "NAME", help: "Begin with this session's handover, in its directory" },
  project: { type: "boolean", help: "The settings of the project in this directory, not the user's" },
  settings: { type: "string", value: "FILE", help: "This settings file" },
  ack: { type: "boolean", help: "Clear the failures that are shown" },
  follow: { type: "boolean", short: "f", help: "Go on with new events until the session closes" },
  since: { type: "string", value: "CURSOR", help: "Begin after this cursor, from a line of --json" },
  option: { type: "string", value: "ID", help: "Choose this one of the request's options" },
  fresh: { type: "boolean", help: "Accept the loss: the agent will remember nothing" },
  all: {
    type: "boolean",
    help: "ls: ended exec sessions too. restart: every lost session. daemon stop: first park or close every session",
  },
  cwd: { type: "string", value: "DIR", help: "The session's directory (default: the current one)" },
  model: { type: "string", value: "MODEL", help: "The agent's model, from now on" },
  mode: { type: "string", value: "MODE", help: "The agent's mode, such as plan, from now on" },
  "mcp-config": { type: "string", value: "FILE", help: "Give the agent the MCP servers in this JSON file" },
  "park-after": { type: "string", value: "TIME", help: "Park when idle for this long: 90s, 2h, never (default: 30m)" },
  "no-project": { type: "boolean", help: "Leave out the project's .holdfast.jsonc" },
  file: { type: "string", multiple: true, value: "FILE", help: "Attach this text file, image or PDF. May be repeated" },
  "prompt-file": { type: "string", value: "FILE", help: "Read the prompt from this file" },
  resume: { type: "string", value: "ID", help: "Adopt this session of the agent's own CLI" },
  revoke: { type: "boolean", help: "Take the consent back" },
  field: {
    type: "string",
    multiple: true,
    value: "KEY=VALUE",
    help: "Fill in a field of a form. Give it once for each",
  },
  format: { type: "string", value: "FORMAT", help: "text (the default), markdown or jsonl" },
  limit: { type: "string", value: "N", help: "Show at most this many turns (default: 100)" },
  "older-than": { type: "string", value: "AGE", help: "Closed at least this long ago, such as 12h, 30d or 8w" },
  "dry-run": { type: "boolean", help: "Only list what would be deleted" },
  port: { type: "string", value: "N", help: "Listen on this port of loopback (default: a free one)" },
  host: { type: "string", value: "HOST", help: "Work on this machine, through ssh. ls takes several" },
  "remote-bin": { type: "string", value: "PATH", help: "The holdfast program on HOST (default: holdfast on its PATH)" },
  "remote-home": { type: "string", value: "DIR", help: "The home on HOST (default: its own)" },
  "no-start": { type: "boolean", help: "Fail if no daemon runs, and start none" },
} as const satisfies Record<string, OptionSpec>;

export interface OptionSpec {
  type: "string" | "boolean";
  short?: string;
  /** It may be given several times. */
  multiple?: true;
  /** What the help calls its value. */
  value?: string;
  help: string;
}

export type OptionName = keyof typeof OPTIONS;

type ValueOf<Spec> = Spec extends { multiple: true } ? string[] : Spec extends { type: "string" } ? string : true;

export type Options = { [Name in OptionName]?: ValueOf<(typeof OPTIONS)[Name]> };

/** The options that every command takes. */
export const GLOBAL_OPTIONS: readonly OptionName[] = ["home", "json", "help", "version"];

/** The options of every command that opens a session. */
export const OPEN_OPTIONS: readonly OptionName[] = [
  "agent",
  "cwd",
  "model",
  "mode",
  "approve",
  "mcp-config",
  "park-after",
  "start-timeout",
  "no-project",
];

export const LOG_FORMATS: readonly string[] = ["text", "markdown", "jsonl"];
