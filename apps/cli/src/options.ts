import { CONSOLE_OPTIONS } from "./groups/console.js";
import { EDITOR_OPTIONS } from "./groups/editor.js";
import { REMOTE_OPTIONS } from "./groups/remote.js";
import { SETUP_OPTIONS } from "./groups/setup.js";
import { TERMINAL_OPTIONS } from "./groups/terminal.js";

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
  all: { type: "boolean", help: "ls: ended exec sessions too. daemon stop: first park or close every session" },
  ...SETUP_OPTIONS,
  ...TERMINAL_OPTIONS,
  ...CONSOLE_OPTIONS,
  ...EDITOR_OPTIONS,
  ...REMOTE_OPTIONS,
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
