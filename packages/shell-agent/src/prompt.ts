import { fileURLToPath } from "node:url";
import { type ContentBlock, RequestError } from "@agentclientprotocol/sdk";
import { quote } from "./script.js";

const MAX_TITLE_LENGTH = 120;
const INVALID_PARAMS = -32602;

/** The command that a prompt spells. A link, which every ACP agent must take, becomes one quoted word. */
export function commandOf(prompt: ContentBlock[]): string {
  const command = prompt.map(textOf).join("");
  if (command.includes("\0")) {
    throw new RequestError(INVALID_PARAMS, "A shell cannot read a NUL character, so nothing ran. Remove it.");
  }
  return command;
}

/** The start of a command, on one line. */
export function titleOf(command: string): string {
  const whole = command.trim();
  const [line = ""] = whole.slice(0, MAX_TITLE_LENGTH).split("\n", 1);
  return line === whole ? line : `${line.replace(/[\ud800-\udbff]$/, "")}…`;
}

function textOf(block: ContentBlock): string {
  // A handover's brief quotes earlier commands, which must not run again.
  if (block._meta?.["holdfast/context"]) return "";
  if (block.type === "text") return block.text;
  if (block.type === "resource_link")
    return quote(block.uri.startsWith("file:///") ? fileURLToPath(block.uri) : block.uri);
  throw new RequestError(INVALID_PARAMS, `A shell cannot read ${block.type} content, so nothing ran. Send text.`);
}
