/** Reading the files that a user names. */
import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { ConfigError } from "./error.js";

/** Half of a command frame, which leaves room for base64. */
const MAX_FILE_BYTES: number = 32 * 1024 * 1024;

/** Reads up to 32 MiB. A file that is read unasked, or again later, must be no pipe: it could consume the command's input. */
export function readUserFile(path: string, { mayBePipe }: { mayBePipe: boolean } = { mayBePipe: true }): Buffer {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new Error("it is a directory");
    if (!stats.isFile() && !(mayBePipe && (stats.isFIFO() || path === "/dev/stdin")))
      throw new Error("it is not a plain file");
    if (stats.size > MAX_FILE_BYTES) throw new Error("it is over 32 MiB");
    return readFileSync(path);
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw new ConfigError("invalid_file", `Cannot read ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`);
  }
}

/** UTF-8, or UTF-16 with its mark, with plain newlines. Otherwise `toError` gets the cause, as the end of a sentence. */
export function decodeText(bytes: Buffer, toError: (cause: string, next: string) => Error): string {
  const text = tryDecode(bytes);
  if (text !== undefined && !text.includes("\0")) return text;
  const next = "Save it as UTF-8, or convert it with iconv.";
  if (bytes.includes(0)) {
    throw toError("has NUL bytes: it is binary, UTF-32, or UTF-16 that is damaged or has no byte order mark", next);
  }
  const lines = bytes.toString("latin1").split(/\r\n?|\n/);
  throw toError(`is not UTF-8, at line ${lines.findIndex((line) => !isUtf8(Buffer.from(line, "latin1"))) + 1}`, next);
}

function tryDecode(bytes: Buffer): string | undefined {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    return undefined;
  }
}
