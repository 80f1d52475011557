import { appendFile, rename, truncate } from "node:fs/promises";
import { join } from "node:path";

export interface PatchFiles {
  /** Writes a page at `offset`, and gives the next one's. Only a whole patch gets its name. */
  savePage(
    file: string,
    offset: number,
    page: { data: string; encoding: BufferEncoding; next?: string },
  ): Promise<number>;
}

/** The activities that run beside the workflows, where the patches are wanted. */
export function patchFiles(directory: string): PatchFiles {
  return {
    async savePage(file, offset, { data, encoding, next }) {
      const partial = join(directory, `${file}.partial`);
      const bytes = Buffer.from(data, encoding);
      // An activity may run twice, and the second attempt must not add to the first's.
      if (offset > 0) await truncate(partial, offset);
      await appendFile(partial, bytes, { flag: offset > 0 ? "a" : "w" });
      if (!next) await rename(partial, join(directory, file));
      return offset + bytes.length;
    },
  };
}
