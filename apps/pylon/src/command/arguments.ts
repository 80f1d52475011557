import { parseArgs } from "node:util";
import { type OpenOptions, PylonError } from "../index.js";
import { parseAgent } from "../session/agent-line.js";

export const HELP = `Usage: pylon [--socket PATH] [--port N] [--json]
       pylon prompt [--socket PATH] [OPTIONS] TEXT

With no command, serves the web console on loopback and prints its link.

  --socket PATH       The daemon's socket (default: HOLDFAST_SOCKET, else the home's)
  --port N            The console's port (default: a free one)

prompt runs one turn: as a correlated prompt where that is proved, and else as an ordinary one.

  --session ID        The id or name of a session (default: a new one, which stays open)
  --agent "CMD ARGS"  A new session's ACP agent (default: the daemon's own)
  --cwd DIR           A new session's directory (default: the current one)
  --json              Print one line: {text, mode, reason, outcome, error}
`;

export interface PromptArguments extends OpenOptions {
  text: string;
  session: string | undefined;
}

export interface ConsoleArguments {
  socketPath: string | undefined;
  port: number;
}

const STRING = { type: "string" } as const;
const FLAG = { type: "boolean" } as const;
const OPTIONS = {
  socket: STRING,
  session: STRING,
  agent: STRING,
  cwd: STRING,
  port: STRING,
  json: FLAG,
  help: { ...FLAG, short: "h" },
};

export function parseArguments(args: string[]): PromptArguments | ConsoleArguments | "help" {
  try {
    const parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    const { socket: socketPath, session, agent, cwd, port, help } = parsed.values;
    const [command, text, ...rest] = parsed.positionals;
    if (help) return "help";
    if (command === undefined && (session ?? agent ?? cwd) === undefined)
      return { socketPath, port: Number(port ?? 0) };
    if (command !== "prompt") throw new Error("The command is `pylon prompt`.");
    if (port !== undefined) throw new Error("--port is for the console.");
    if (!text?.trim() || rest.length > 0) throw new Error("Give one prompt, in quotes.");
    if (session !== undefined && (agent ?? cwd) !== undefined) {
      throw new Error("--agent and --cwd are for a new session, so they cannot go with --session.");
    }
    return { text, session, socketPath, cwd, agent: agent === undefined ? undefined : parseAgent(agent) };
  } catch (error) {
    throw new PylonError("usage", `${(error as Error).message} See pylon --help.`);
  }
}
