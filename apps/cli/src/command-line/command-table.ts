import type { Context } from "../context.js";
import { OPEN_OPTIONS, type OptionName } from "./options.js";

export interface CommandSpec {
  /** One word, or a group and a word. */
  name: string;
  /** Its arguments: `[NAME]` may be left out, and `TEXT...` takes all that remain. */
  args: readonly string[];
  options: readonly OptionName[];
  summary: string;
  /** A command's code loads only when it runs. It gives the exit code, or nothing for success. */
  load(): Promise<{ run(context: Context): Promise<number | undefined> | Promise<void> }>;
}

export const VERSION_COMMAND: CommandSpec = {
  name: "version",
  args: [],
  options: [],
  summary: "Show the version, and with --json the lifecycle contract",
  load: () => import("../commands/version.js"),
};

/** In the order of the help. */
export const COMMANDS: readonly CommandSpec[] = [
  {
    name: "prompt",
    args: ["TEXT..."],
    options: ["session", ...OPEN_OPTIONS, "file", "prompt-file", "from", "id", "no-wait", "timeout"],
    summary: "Run one turn, opening the session if it is new. A TEXT of - reads stdin",
    load: () => import("../commands/prompt.js"),
  },
  {
    name: "exec",
    args: ["TEXT..."],
    options: [...OPEN_OPTIONS, "file", "prompt-file", "timeout"],
    summary: "Run one turn in a session that ends with the command",
    load: () => import("../commands/exec.js"),
  },
  {
    name: "open",
    args: ["[NAME]"],
    options: ["session", ...OPEN_OPTIONS, "resume"],
    summary: "Open a session. Its agent starts with the first prompt",
    load: () => import("../commands/open.js"),
  },
  {
    name: "cancel",
    args: ["[NAME]"],
    options: ["session"],
    summary: "Cancel the running turn",
    load: () => import("../commands/cancel.js"),
  },
  {
    name: "approve",
    args: ["[NAME]", "[REQUEST]"],
    options: ["session", "option", "field"],
    summary: "Allow a waiting permission request once, or fill in a form",
    load: () => import("../commands/approve.js"),
  },
  {
    name: "deny",
    args: ["[NAME]", "[REQUEST]"],
    options: ["session"],
    summary: "Deny a waiting permission request",
    load: () => import("../commands/deny.js"),
  },
  {
    name: "park",
    args: ["[NAME...]"],
    options: ["session"],
    summary: "Stop agents that can restore. A session's next prompt restores it",
    load: () => import("../commands/park.js"),
  },
  {
    name: "restart",
    args: ["[NAME...]"],
    options: ["session", "fresh", "all"],
    summary: "Put lost or blocked sessions back to work",
    load: () => import("../commands/restart.js"),
  },
  {
    name: "close",
    args: ["NAME..."],
    options: ["session"],
    summary: "End sessions and their agents. Their logs stay",
    load: () => import("../commands/close.js"),
  },
  {
    name: "rm",
    args: ["NAME..."],
    options: ["session"],
    summary: "Delete sessions that have no agent, with their logs",
    load: () => import("../commands/rm.js"),
  },
  { name: "ls", args: [], options: ["all"], summary: "List the sessions", load: () => import("../commands/ls.js") },
  {
    name: "status",
    args: ["[NAME]"],
    options: ["session"],
    summary: "Show a session's state, and what it waits for",
    load: () => import("../commands/status.js"),
  },
  {
    name: "log",
    args: ["[NAME]"],
    options: ["session", "follow", "since", "format"],
    summary: "Print a session's log, or export it as Markdown or JSON lines",
    load: () => import("../commands/log.js"),
  },
  {
    name: "checkpoint",
    args: ["[NAME]", "[NOTE...]"],
    options: ["session"],
    summary: "Mark this place, with the directory's git head and changed files",
    load: () => import("../commands/checkpoint.js"),
  },
  {
    name: "handover",
    args: ["[NAME]", "[NOTE...]"],
    options: ["session"],
    summary: "Record and print a brief for whoever goes on",
    load: () => import("../commands/handover.js"),
  },
  {
    name: "hook",
    args: ["PROVIDER", "EVENT"],
    options: ["timeout"],
    summary: "Record an event of claude, codex or gemini, from JSON on stdin",
    load: () => import("../commands/hook.js"),
  },
  {
    name: "hooks install",
    args: ["PROVIDER"],
    options: ["project", "settings"],
    summary: "Add Holdfast's hooks to a provider's settings",
    load: () => import("../commands/hooks.js"),
  },
  {
    name: "hooks uninstall",
    args: ["PROVIDER"],
    options: ["project", "settings"],
    summary: "Take them out again",
    load: () => import("../commands/hooks.js"),
  },
  {
    name: "hooks status",
    args: ["PROVIDER"],
    options: ["project", "settings"],
    summary: "Show which of them are installed",
    load: () => import("../commands/hooks.js"),
  },
  {
    name: "health",
    args: [],
    options: ["ack"],
    summary: "Check the program, daemon, store, sessions and failure journal",
    load: () => import("../commands/health.js"),
  },
  {
    name: "agents",
    args: [],
    options: ["cwd", "no-project"],
    summary: "List the agents that --agent can name, and how to install them",
    load: () => import("../commands/agents.js"),
  },
  {
    name: "set",
    args: ["[NAME]", "[KEY]", "[VALUE]"],
    options: ["session"],
    summary: "Set a session's model, mode or other option. Without KEY, list them",
    load: () => import("../commands/set.js"),
  },
  {
    name: "trust",
    args: ["[FILE]"],
    options: ["cwd", "revoke"],
    summary: "Consent to the project's config, or to a file of MCP servers, as it is now",
    load: () => import("../commands/trust.js"),
  },
  {
    name: "attach",
    args: ["[NAME]"],
    options: ["session", ...OPEN_OPTIONS],
    summary: "Chat in a session. Ctrl-C cancels the turn, and Ctrl-D leaves it running",
    load: () => import("../commands/attach.js"),
  },
  {
    name: "wait",
    args: ["[NAME...]"],
    options: ["session", "timeout"],
    summary: "Wait until these sessions have no turn running or queued",
    load: () => import("../commands/wait.js"),
  },
  {
    name: "search",
    args: ["TEXT..."],
    options: ["limit"],
    summary: "Find turns in all sessions",
    load: () => import("../commands/search.js"),
  },
  {
    name: "prune",
    args: [],
    options: ["older-than", "dry-run"],
    summary: "Delete sessions that were closed long ago, and free their disk space",
    load: () => import("../commands/prune.js"),
  },
  {
    name: "backup",
    args: ["DIR"],
    options: [],
    summary: "Write a consistent copy of the home, while sessions run",
    load: () => import("../commands/backup.js"),
  },
  {
    name: "completions",
    args: ["SHELL", "[WORD...]"],
    options: [],
    summary: "Print the completion script for bash, zsh or fish",
    load: () => import("../commands/completions.js"),
  },
  {
    name: "console",
    args: [],
    options: ["port"],
    summary: "Serve a web page for all sessions on loopback, and print its link",
    load: () => import("../commands/console.js"),
  },
  {
    name: "acp",
    args: [],
    // An editor opens many sessions, and names each one's directory itself.
    options: OPEN_OPTIONS.filter((name) => name !== "cwd"),
    summary: "Be an ACP agent on stdio for an editor, with sessions that outlive it",
    load: () => import("../commands/acp.js"),
  },
  {
    name: "bridge",
    args: [],
    options: ["no-start"],
    summary: "Carry the daemon's wire on stdin and stdout, for --host and the SDK",
    load: () => import("../commands/bridge.js"),
  },
  VERSION_COMMAND,
  {
    name: "daemon start",
    args: [],
    options: [],
    summary: "Start the daemon in the background, if none runs",
    load: () => import("../commands/daemon-start.js"),
  },
  {
    name: "daemon run",
    args: [],
    options: [],
    summary: "Run the daemon in the foreground",
    load: () => import("../commands/daemon-run.js"),
  },
  {
    name: "daemon stop",
    args: [],
    options: ["all"],
    summary: "Stop the daemon. Sessions go on",
    load: () => import("../commands/daemon-stop.js"),
  },
  {
    name: "daemon status",
    args: [],
    options: [],
    summary: "Show the daemon, without starting one",
    load: () => import("../commands/daemon-status.js"),
  },
];

/** These are about this machine's own files and programs. */
const LOCAL_ONLY = /^(acp|agents|backup|bridge|completions|console|daemon run|health|hooks?|trust|version)( |$)/;

export function isLocalOnly(command: string): boolean {
  return LOCAL_ONLY.test(command);
}

/** The options that lead `command` to another machine, if it can go there. */
export function remoteOptionsOf(command: CommandSpec): readonly OptionName[] {
  return isLocalOnly(command.name) ? [] : ["host", "remote-bin", "remote-home"];
}
