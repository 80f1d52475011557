/** `--file`: a file's content goes into the prompt, so it is what the user saw, on another machine too. */
import { extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { ContentBlock } from "@holdfast/agent-connection";
import { decodeText, readUserFile } from "@holdfast/config";
import { CliError } from "../failure.js";

/** Half of a command frame, which leaves room for base64. */
const MAX_TOTAL_BYTES = 32 * 1024 * 1024;

/** By their first bytes, read as Latin-1, as screenshots often have the wrong extension. */
const SIGNATURES: readonly [RegExp, string][] = [
  [/^\x89PNG\r\n/, "image/png"],
  [/^\xff\xd8\xff/, "image/jpeg"],
  [/^GIF8[79]a/, "image/gif"],
  [/^RIFF.{4}WEBP/s, "image/webp"],
  [/^RIFF.{4}WAVE/s, "audio/wav"],
  [/^%PDF-/, "application/pdf"],
];

export function readAttachments(files: readonly string[]): ContentBlock[] {
  let total = 0;
  return files.map((file) => {
    const bytes = readUserFile(file);
    total += bytes.length;
    if (total > MAX_TOTAL_BYTES) throw new CliError("invalid_file", `With ${file}, the files are over 32 MiB in all.`);
    return blockOf(file, bytes);
  });
}

function blockOf(file: string, bytes: Buffer): ContentBlock {
  const uri = pathToFileURL(resolve(file)).href;
  const start = bytes.toString("latin1", 0, 12);
  const mimeType =
    SIGNATURES.find(([pattern]) => pattern.test(start))?.[1] ?? (extname(file) === ".mp3" ? "audio/mpeg" : undefined);
  if (mimeType === undefined) {
    const text = decodeText(bytes, (cause, next) => {
      const detail = "--file takes text, PNG, JPEG, GIF, WebP, PDF, WAV and MP3. Name any other file in the prompt.";
      return new CliError("invalid_file", `${file} ${cause}.`, { detail, next: `If it is text: ${next}` });
    });
    return { type: "resource", resource: { uri, text } };
  }
  const data = bytes.toString("base64");
  if (mimeType === "application/pdf") return { type: "resource", resource: { uri, mimeType, blob: data } };
  return { type: mimeType.startsWith("image/") ? "image" : "audio", mimeType, data };
}
