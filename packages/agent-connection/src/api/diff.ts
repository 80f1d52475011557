import type { DiffSummary, SessionRoute, UnknownChanges } from "@holdfast/protocol";
import type { Channel } from "./channel.js";

/** The files that a session or a turn changed. */
export interface Diff extends DiffSummary {
  /** The patch, which `git apply` takes, in pieces. It has the files' own bytes, so it is not always UTF-8. */
  patch(): AsyncIterable<Uint8Array>;
}

export async function readDiff(channel: Channel, route: SessionRoute, turn?: number): Promise<Diff | UnknownChanges> {
  const result = await channel.call({ type: "get_diff", ...route, turn });
  if (result.status !== "known") return result;
  const { patchId, ...summary } = result;
  async function* patch(): AsyncGenerator<Uint8Array> {
    for (let offset = 0, more = summary.totalFiles > 0; more; ) {
      const page = await channel.call({ type: "read_patch", ...route, patchId, offset });
      const bytes = Buffer.from(page.data, "base64");
      offset += bytes.length;
      more = page.more;
      if (bytes.length > 0) yield bytes;
    }
  }
  return { ...summary, patch };
}
