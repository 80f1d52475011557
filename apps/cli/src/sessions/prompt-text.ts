import type { ContentBlock } from "@holdfast/agent-connection";
import { decodeText, readUserFile } from "@holdfast/config";
import { readStdin } from "../command-line/stdin.js";
import type { Context } from "../context.js";
import { usageError } from "../failure.js";

export interface Prompt {
  text: string;
  attachments?: ContentBlock[];
}

/** The prompt's text and files. Only one that goes on from another session may have no text. */
export async function readPrompt({ args, options }: Pick<Context, "args" | "options">): Promise<Prompt> {
  const { file, from, "prompt-file": promptFile } = options;
  if (promptFile !== undefined && args.length > 0)
    throw usageError("Give the prompt as TEXT or as --prompt-file, not both.");
  const attachments = file && (await import("./attachments.js")).readAttachments(file);
  if (from !== undefined && promptFile === undefined && args.length === 0 && !options.stdin)
    return { text: "", attachments };
  const path = promptFile ?? (args.length === 1 && args[0] === "-" ? "-" : undefined);
  if (options.stdin && path === "-") throw usageError("Both - and --stdin would read stdin.", "Leave one of them out.");
  if (options.stdin && process.stdin.isTTY)
    throw usageError(
      "--stdin needs piped input, and stdin is a terminal.",
      "Pipe a command's output to it, or leave it out.",
    );
  const own = path === undefined ? args.join(" ") : await textIn(path);
  const text = options.stdin ? [own, await textIn("-")].filter(Boolean).join("\n\n") : own;
  if (text.trim() === "") throw usageError("The prompt is empty.", "Give its text, or - and pipe it to stdin.");
  return { text, attachments };
}

async function textIn(path: string): Promise<string> {
  const [bytes, where] = path === "-" ? [await readStdin(), "on stdin"] : [readUserFile(path), `in ${path}`];
  return decodeText(bytes, (cause, next) => usageError(`The prompt ${where} ${cause}.`, next));
}
