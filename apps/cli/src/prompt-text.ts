import { CliError, usageError } from "./failure.js";

/** No command frame can hold more. */
const MAX_PROMPT_BYTES = 64 * 1024 * 1024;

/** The prompt: the arguments joined by spaces, or stdin for a lone `-`. */
export async function promptText(args: readonly string[]): Promise<string> {
  const text = args.length === 1 && args[0] === "-" ? await readStdin() : args.join(" ");
  if (text.trim() === "") throw usageError("The prompt is empty.", "Give its text, or - and pipe it to stdin.");
  return text;
}

async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > MAX_PROMPT_BYTES)
      throw new CliError("frame_too_large", "The prompt is over 64 MiB. Send less at once.");
    chunks.push(chunk);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch {
    throw usageError("The prompt on stdin is not UTF-8.", "Convert it first, with iconv for example.");
  }
}
