import type { Context } from "./context.js";
import { CONSOLE_COMMANDS } from "./groups/console.js";
import { EDITOR_COMMANDS } from "./groups/editor.js";
import { REMOTE_COMMANDS } from "./groups/remote.js";
import { OPEN_OPTIONS, SETUP_COMMANDS } from "./groups/setup.js";
import { TERMINAL_COMMANDS } from "./groups/terminal.js";
import type { OptionName } from "./options.js";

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
  load: () => import("./commands/version.js"),
};

export const COMMANDS: readonly CommandSpec[] = [
  {
    name: "prompt",
    args: ["TEXT..."],
    options: ["session", ...OPEN_OPTIONS, "file", "prompt-file", "from", "id", "no-wait", "timeout"],
    summary: "Run one turn, opening the session if it is new. A TEXT of - reads stdin",
    load: () => import("./commands/prompt.js"),
  },
  {
    name: "exec",
    args: ["TEXT..."],
    options: [...OPEN_OPTIONS, "file", "prompt-file", "timeout"],
    summary: "Run one turn in a session that ends with the command",
    load: () => import("./commands/exec.js"),
  },
  {
    name: "open",
    args: ["[NAME]"],
    options: ["session", ...OPEN_OPTIONS, "resume"],
    summary: "Open a session. Its agent starts with the first prompt",
    load: () => import("./commands/open.js"),
  },
  {
    name: "cancel",
    args: ["[NAME]"],
    options: ["session"],
    summary: "Cancel the running turn",
    load: () => import("./commands/cancel.js"),
  },
  {
    name: "approve",
    args: ["[NAME]", "[REQUEST]"],
    options: ["session", "option", "field"],
    summary: "Allow a waiting permission request once, or fill in a form",
    load: () => import("./commands/approve.js"),
  },
  {
    name: "deny",
    args: ["[NAME]", "[REQUEST]"],
    options: ["session"],
    summary: "Deny a waiting permission request",
    load: () => import("./commands/deny.js"),
  },
  {
    name: "park",
    args: ["[NAME]"],
    options: ["session"],
    summary: "Stop an agent that can restore. The next prompt restores it",
    load: () => import("./commands/park.js"),
  },
  {
    name: "restart",
    args: ["[NAME]"],
    options: ["session", "fresh"],
    summary: "Put a lost or blocked session back to work",
    load: () => import("./commands/restart.js"),
  },
  {
    name: "close",
    args: ["NAME"],
    options: ["session"],
    summary: "End a session and its agent. Its log stays",
    load: () => import("./commands/close.js"),
  },
  {
    name: "rm",
    args: ["NAME"],
    options: ["session"],
    summary: "Delete a session that has no agent, with its log",
    load: () => import("./commands/rm.js"),
  },
  { name: "ls", args: [], options: ["all"], summary: "List the sessions", load: () => import("./commands/ls.js") },
  {
    name: "status",
    args: ["[NAME]"],
    options: ["session"],
    summary: "Show a session's state, and what it waits for",
    load: () => import("./commands/status.js"),
  },
  {
    name: "log",
    args: ["[NAME]"],
    options: ["session", "follow", "since", "format"],
    summary: "Print a session's log, or export it as Markdown or JSON lines",
    load: () => import("./commands/log.js"),
  },
  {
    name: "checkpoint",
    args: ["[NAME]", "[NOTE...]"],
    options: ["session"],
    summary: "Mark this place, with the directory's git head and changed files",
    load: () => import("./commands/checkpoint.js"),
  },
  {
    name: "handover",
    args: ["[NAME]", "[NOTE...]"],
    options: ["session"],
    summary: "Record and print a brief for whoever goes on",
    load: () => import("./commands/handover.js"),
  },
  {
    name: "hook",
    args: ["PROVIDER", "EVENT"],
    options: ["timeout"],
    summary: "Record an event of claude, codex or gemini, from JSON on stdin",
    load: () => import("./commands/hook.js"),
  },
  {
    name: "hooks install",
    args: ["PROVIDER"],
    options: ["project", "settings"],
    summary: "Add Holdfast's hooks to a provider's settings",
    load: () => import("./commands/hooks.js"),
  },
  {
    name: "hooks uninstall",
    args: ["PROVIDER"],
    options: ["project", "settings"],
    summary: "Take them out again",
    load: () => import("./commands/hooks.js"),
  },
  {
    name: "hooks status",
    args: ["PROVIDER"],
    options: ["project", "settings"],
    summary: "Show which of them are installed",
    load: () => import("./commands/hooks.js"),
  },
  {
    name: "health",
    args: [],
    options: ["ack"],
    summary: "Check the program, daemon, store, sessions and failure journal",
    load: () => import("./commands/health.js"),
  },
  ...SETUP_COMMANDS,
  ...TERMINAL_COMMANDS,
  ...CONSOLE_COMMANDS,
  ...EDITOR_COMMANDS,
  ...REMOTE_COMMANDS,
  VERSION_COMMAND,
  {
    name: "daemon start",
    args: [],
    options: [],
    summary: "Start the daemon in the background, if none runs",
    load: () => import("./commands/daemon-start.js"),
  },
  {
    name: "daemon run",
    args: [],
    options: [],
    summary: "Run the daemon in the foreground",
    load: () => import("./commands/daemon-run.js"),
  },
  {
    name: "daemon stop",
    args: [],
    options: ["all"],
    summary: "Stop the daemon. Sessions go on",
    load: () => import("./commands/daemon-stop.js"),
  },
  {
    name: "daemon status",
    args: [],
    options: [],
    summary: "Show the daemon, without starting one",
    load: () => import("./commands/daemon-status.js"),
  },
];
