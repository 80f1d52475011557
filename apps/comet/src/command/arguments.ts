import { resolve } from "node:path";
import { parseArgs } from "node:util";
import type * as sdk from "@holdfast/agent-connection";
import { Failure } from "../failure.js";
import type { Request } from "../run.js";

const DEFAULT_TIMEOUT_S = 300;
/** A longer delay overflows a timer. */
const MAX_TIMEOUT_S = 2_000_000;
const DEFAULT_MAX_OUTPUT_BYTES = 1024 * 1024;

export const HELP = `Usage: comet [OPTIONS] TEXT|-

Runs one private turn and prints its text. With -, the prompt is read from stdin.

  --socket PATH       The daemon's socket (default: HOLDFAST_SOCKET, else the home's)
  --agent "CMD ARGS"  The ACP agent (default: the daemon's own)
  --cwd DIR           The agent's directory (default: the current one)
  --timeout S         The time limit in seconds (default: ${DEFAULT_TIMEOUT_S})
  --max-output BYTES  The limit of the answer (default: ${DEFAULT_MAX_OUTPUT_BYTES})
  --json              Print one line: {text, outcome, cleanup, error}
`;

const OPTIONS = {
  socket: { type: "string" },
  agent: { type: "string" },
  cwd: { type: "string", default: "." },
  timeout: { type: "string", default: String(DEFAULT_TIMEOUT_S) },
  "max-output": { type: "string", default: String(DEFAULT_MAX_OUTPUT_BYTES) },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

export function readArguments(args: string[]): (Request & { timeoutMs: number }) | "help" {
  try {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    if (values.help) return "help";
    const [text, ...rest] = positionals;
    const seconds = Number(values.timeout);
    const maxOutputBytes = Number(values["max-output"]);
    if (text === undefined || rest.length > 0)
      throw new Error("Give one prompt, in quotes, or - to read it from stdin.");
    if (!(seconds > 0 && seconds <= MAX_TIMEOUT_S))
      throw new Error(`--timeout takes seconds, above 0 and up to ${MAX_TIMEOUT_S}.`);
    if (!Number.isSafeInteger(maxOutputBytes) || maxOutputBytes < 1)
      throw new Error("--max-output takes a positive whole number of bytes.");
    return {
      text,
      socketPath: values.socket || process.env.HOLDFAST_SOCKET || undefined,
      agent: values.agent === undefined ? undefined : readAgent(values.agent),
      cwd: resolve(values.cwd),
      timeoutMs: Math.ceil(seconds * 1000),
      maxOutputBytes,
    };
  } catch (error) {
    throw new Failure("usage", `${(error as Error).message} See comet --help.`);
  }
}

/** Quotes and backslashes group words as in a shell, and nothing is expanded. */
function readAgent(line: string): sdk.AgentCommand | undefined {
  const word = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\])+/gs;
  const quoted = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs;
  const [command, ...args] = (line.match(word) ?? []).map((each) =>
    each.replace(quoted, (_, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\$`])/g, "$1")),
  );
  if (!command || line.replace(word, "").trim()) throw new Error("--agent takes a command, with its quotes closed.");
  if (command === "shell" && args.length === 0) return undefined;
  return { command: command.includes("/") ? resolve(command) : command, args };
}
