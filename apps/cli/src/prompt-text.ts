import { usageError } from "./failure.js";
import { readStdin } from "./stdin.js";
import { decodeText } from "./text.js";

/** The prompt: the arguments joined by spaces, or stdin for a lone `-`. */
export async function promptText(args: readonly string[]): Promise<string> {
  const text = args.length === 1 && args[0] === "-" ? decodeText(await readStdin()) : args.join(" ");
  if (text === undefined)
    throw usageError("The prompt on stdin is not UTF-8.", "Convert it first, with iconv for example.");
  if (text.trim() === "") throw usageError("The prompt is empty.", "Give its text, or - and pipe it to stdin.");
  return text;
}
