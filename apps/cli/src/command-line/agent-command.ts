import { resolve } from "node:path";
import type { AgentCommand } from "@holdfast/agent-connection";
import { SHELL_AGENT } from "../config/built-in-agents.js";
import { usageError } from "../failure.js";
import { shellQuote } from "../output/text.js";
import type { Options } from "./options.js";

/** Reads `--agent`. `null` is the built-in shell agent. */
export function parseAgent(text: string, absolute: (path: string) => string = resolve): AgentCommand | null {
  const [command, ...args] = splitWords(text);
  if (!command) throw usageError("--agent names no program.", 'Give a command, as in --agent "opencode acp"');
  if (command === SHELL_AGENT && args.length === 0) return null;
  return { command: command.includes("/") ? absolute(command) : command, args };
}

export function refuseForShell(options: Options): void {
  const option = (["model", "mode", "mcp-config", "resume"] as const).find((name) => options[name] !== undefined);
  if (option)
    throw usageError(
      `The shell agent takes no --${option}.`,
      "Name another with --agent. List them with: holdfast agents",
    );
}

export function formatAgent(agent: AgentCommand | null): string {
  return agent ? [agent.command, ...agent.args].map(shellQuote).join(" ") : SHELL_AGENT;
}

/** Splits by a shell's rules for quotes and backslashes, and expands nothing. */
export function splitWords(text: string): string[] {
  const piece = /(\s+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^\s'"\\]+)/sy;
  const words: string[] = [];
  let inWord = false;
  while (piece.lastIndex < text.length) {
    const match = piece.exec(text);
    if (!match) throw usageError("--agent has an unclosed quote, or ends with a backslash.");
    const [, space, single, double, escaped, plain] = match;
    if (space === undefined) {
      const part = single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped ?? plain;
      words.push(`${inWord ? words.pop() : ""}${part}`);
    }
    inWord = space === undefined;
  }
  return words;
}
