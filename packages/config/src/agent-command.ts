/** An agent's command as one line of text, and back. */
import { resolve } from "node:path";
import { SHELL_AGENT } from "@holdfast/agents";
import type { AgentCommand } from "@holdfast/protocol";
import { ConfigError } from "./error.js";

/** Reads a command as `--agent` takes it. `null` is the shell agent. */
export function parseAgentCommand(text: string, resolvePath: (path: string) => string = resolve): AgentCommand | null {
  const [command, ...args] = splitWords(text, "--agent ");
  if (!command) {
    throw new ConfigError("usage", "--agent names no program.", {
      next: 'Give a command, as in --agent "opencode acp"',
    });
  }
  if (command === SHELL_AGENT && args.length === 0) return null;
  return { command: command.includes("/") ? resolvePath(command) : command, args };
}

/** The inverse of {@link parseAgentCommand}. */
export function formatAgentCommand(agent: AgentCommand | null): string {
  return agent ? [agent.command, ...agent.args].map(shellQuote).join(" ") : SHELL_AGENT;
}

/** Quotes a word for a command that the user may paste into a shell. */
export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Splits by a shell's rules for quotes and backslashes, and expands nothing. `subject` begins the error's message. */
export function splitWords(text: string, subject = ""): string[] {
  const piece = /(\s+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^\s'"\\]+)/sy;
  const words: string[] = [];
  let inWord = false;
  while (piece.lastIndex < text.length) {
    const match = piece.exec(text);
    if (!match) throw new ConfigError("usage", `${subject}has an unclosed quote, or ends with a backslash.`);
    const [, space, single, double, escaped, plain] = match;
    if (space === undefined) {
      const part = single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped ?? plain;
      words.push(`${inWord ? words.pop() : ""}${part}`);
    }
    inWord = space === undefined;
  }
  return words;
}
