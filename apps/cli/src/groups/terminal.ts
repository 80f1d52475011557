/** The commands and options for watching and tidying sessions. */
import type { CommandSpec } from "../command-table.js";
import type { OptionSpec } from "../options.js";
import { OPEN_OPTIONS } from "./setup.js";

export const LOG_FORMATS: readonly string[] = ["text", "markdown", "jsonl"];

export const TERMINAL_OPTIONS = {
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
} as const satisfies Record<string, OptionSpec>;

export const TERMINAL_COMMANDS: readonly CommandSpec[] = [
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
    name: "completions",
    args: ["SHELL", "[WORD...]"],
    options: [],
    summary: "Print the completion script for bash, zsh or fish",
    load: () => import("../commands/completions.js"),
  },
];
