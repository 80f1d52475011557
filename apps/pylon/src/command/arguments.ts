import { resolve } from "node:path";
import { parseArgs } from "node:util";
import type * as sdk from "@holdfast/agent-connection";
import { type OpenOptions, PylonError } from "../index.js";

export const HELP = `Usage: pylon prompt [OPTIONS] TEXT

Runs one turn: as a correlated prompt where that is proved, and else as an ordinary one.

  --socket PATH       The daemon's socket (default: HOLDFAST_SOCKET, else the home's)
  --session ID        The id or name of a session (default: a new one, which stays open)
  --agent "CMD ARGS"  A new session's ACP agent (default: the daemon's own)
  --cwd DIR           A new session's directory (default: the current one)
  --json              Print one line: {text, mode, reason, outcome, error}
`;

export interface PromptArguments extends OpenOptions {
  text: string;
  session: string | undefined;
}

const STRING = { type: "string" } as const;
const FLAG = { type: "boolean" } as const;
const OPTIONS = {
  socket: STRING,
  session: STRING,
  agent: STRING,
  cwd: STRING,
  json: FLAG,
  help: { ...FLAG, short: "h" },
};

export function parseArguments(args: string[]): PromptArguments | "help" {
  try {
    const parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    const { socket: socketPath, session, agent, cwd, help } = parsed.values;
    const [command, text, ...rest] = parsed.positionals;
    if (help) return "help";
    if (command !== "prompt") throw new Error("The command is `pylon prompt`.");
    if (!text?.trim() || rest.length > 0) throw new Error("Give one prompt, in quotes.");
    if (session !== undefined && (agent ?? cwd) !== undefined) {
      throw new Error("--agent and --cwd are for a new session, so they cannot go with --session.");
    }
    return { text, session, socketPath, cwd, agent: agent === undefined ? undefined : parseAgent(agent) };
  } catch (error) {
    throw new PylonError("usage", `${(error as Error).message} See pylon --help.`);
  }
}

/** Quotes and backslashes group words as in a shell, and nothing is expanded. */
function parseAgent(line: string): sdk.AgentCommand | undefined {
  const word = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\])+/gs;
  const quoted = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs;
  const [command, ...args] = (line.match(word) ?? []).map((each) =>
    each.replace(quoted, (_, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\$`])/g, "$1")),
  );
  if (!command || line.replace(word, "").trim()) throw new Error("--agent takes a command, with its quotes closed.");
  if (command === "shell" && args.length === 0) return undefined;
  return { command: command.includes("/") ? resolve(command) : command, args };
}
