/** Turns the files that a user gives into what a prompt carries. */
import { MAX_ATTACHMENT_BYTES, MAX_ATTACHMENTS } from "../src/console/wire.js";

export interface Attachment {
  name: string;
  mimeType: string;
  /** In base64. */
  data: string;
  file: File;
}

/** A browser goes by a file's name, and takes a TypeScript file for a video. So the first bytes decide. */
const KINDS: Record<string, RegExp> = {
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8[79]a/,
  "image/webp": /^RIFF.{4}WEBP/s,
  "audio/wav": /^RIFF.{4}WAVE/s,
  "application/pdf": /^%PDF-/,
};

/** Why `file` cannot go with the others. It is known before anything is read. */
export function findExcess(file: File, others: Attachment[]): string | undefined {
  if (others.length >= MAX_ATTACHMENTS) return `A prompt can carry ${MAX_ATTACHMENTS} files.`;
  if (others.reduce((sum, other) => sum + other.file.size, file.size) > MAX_ATTACHMENT_BYTES)
    return `A prompt's files can have ${MAX_ATTACHMENT_BYTES / 2 ** 20} MiB in all. Name its path in the prompt instead.`;
}

/** Throws with the reason if no agent could take it. */
export async function readAttachment(file: File): Promise<Attachment> {
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error("It cannot be read. If it is a folder, attach the files in it.");
  });
  const bytes = new Uint8Array(buffer);
  const mimeType = typeOf(file.name, bytes);
  if (!mimeType)
    throw new Error(
      "Only UTF-8 text, PNG, JPEG, GIF, WebP, PDF, WAV and MP3 can be. Name its path in the prompt instead.",
    );
  return { name: file.name, mimeType, data: base64Of(bytes), file: new File([buffer], file.name) };
}

function typeOf(name: string, bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const known = Object.keys(KINDS).find((type) => KINDS[type]?.test(start));
  if (known) return known;
  if (/\.mp3$/i.test(name)) return "audio/mpeg";
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).includes("\0") ? undefined : "text/plain";
  } catch {
    return undefined;
  }
}

function base64Of(bytes: Uint8Array): string {
  const STEP = 8192;
  let binary = "";
  for (let at = 0; at < bytes.length; at += STEP) binary += String.fromCharCode(...bytes.subarray(at, at + STEP));
  return btoa(binary);
}
