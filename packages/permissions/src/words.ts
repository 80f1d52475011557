/** A shell's words: reading them from the parser's nodes, and quoting them. */

import { type CommandArgument, parse, type WordPart } from "unbash";
import type { Word } from "./parts.js";

export function isLiteral(part: WordPart): boolean {
  if (part.type === "DoubleQuoted") return part.parts.every(isLiteral);
  return part.type === "Literal" || part.type === "SingleQuoted" || part.type === "AnsiCQuoted";
}

export function readWord(node: CommandArgument): Word {
  if (node.type === "Word") return { text: node.value, literal: node.parts?.every(isLiteral) ?? true };
  if (node.value.type !== "Word" || node.index) return { text: node.text, literal: false };
  const value = readWord(node.value);
  return { ...value, text: `${node.name}${node.append ? "+" : ""}=${value.text}` };
}

const AGENT_SHELL = /^(\/(usr\/(local\/)?|opt\/homebrew\/)?bin\/)?(ba|z)?sh$/;

/** The script in an agent's own `bash -lc SCRIPT`. */
export function scriptOfWrapper([shell = "", flags = "", script, ...more]: readonly string[]): string | undefined {
  return AGENT_SHELL.test(shell) && /^-l?c$/.test(flags) && more.length === 0 ? script : undefined;
}

/** Takes off an agent's wrapper, or the quotes that are left where the agent took off the rest. */
export function unwrap(source: string): string {
  const { commands, errors } = parse(source);
  const command = commands[0]?.command;
  if (errors?.length || commands.length !== 1 || command?.type !== "Command" || !command.name) return source;
  const words = [command.name, ...command.args].map(readWord);
  if (command.prefix.length + command.redirects.length > 0 || !words.every(({ literal }) => literal)) return source;
  const texts = words.map(({ text }) => text);
  return (texts.length === 1 && /^['"]/.test(source) ? texts[0] : scriptOfWrapper(texts)) ?? source;
}
