import { isUtf8 } from "node:buffer";
import type * as sdk from "@holdfast/agent-connection";
import { PylonError } from "../session/errors.js";
import { MAX_ATTACHMENT_BYTES, MAX_ATTACHMENTS } from "./wire.js";

/** A file from the page. Its `data` is in base64. */
export interface Attachment {
  name: string;
  mimeType: string;
  data: string;
}

export const FILES_TOO_LARGE: string = `The files are over ${MAX_ATTACHMENT_BYTES / 2 ** 20} MiB in all, so nothing was sent. Put them in the session's directory, and name them.`;

/** The files as a prompt's content. One that no agent could read refuses them all. */
export function blocksOf(files: readonly Attachment[]): sdk.ContentBlock[] {
  if (files.length > MAX_ATTACHMENTS)
    throw new PylonError("usage", `A prompt takes up to ${MAX_ATTACHMENTS} files, so nothing was sent. Remove some.`);
  const total = files.reduce((sum, { data }) => sum + Buffer.byteLength(data, "base64"), 0);
  if (total > MAX_ATTACHMENT_BYTES) throw new PylonError("usage", FILES_TOO_LARGE);
  return files.map(blockOf);
}

function blockOf({ name, mimeType, data }: Attachment): sdk.ContentBlock {
  if (/^image\/(png|jpeg|gif|webp)$/.test(mimeType)) return { type: "image", mimeType, data };
  if (/^audio\/(wav|x-wav|mpeg)$/.test(mimeType)) return { type: "audio", mimeType: mimeType.replace("x-", ""), data };
  // A browser tells no path, and a `file:` address would send the agent looking for one.
  const uri = new URL(`attachment:///${name.replace(/[%/\\?#]/g, encodeURIComponent)}`).href;
  if (mimeType === "application/pdf") return { type: "resource", resource: { uri, mimeType, blob: data } };
  const bytes = Buffer.from(data, "base64");
  if (isUtf8(bytes) && !bytes.includes(0)) return { type: "resource", resource: { uri, text: bytes.toString() } };
  throw new PylonError(
    "usage",
    `${name} is not UTF-8 text, PNG, JPEG, GIF, WebP, PDF, WAV or MP3, so nothing was sent. Remove it.`,
  );
}
