import { CliError } from "../failure.js";

/** No command frame can hold more. */
const MAX_STDIN_BYTES = 64 * 1024 * 1024;

export async function readStdin(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > MAX_STDIN_BYTES) throw new CliError("frame_too_large", "The input is over 64 MiB. Send less at once.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
