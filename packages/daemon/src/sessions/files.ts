import { readlinkSync } from "node:fs";
import { homedir } from "node:os";
import type { Files } from "../decisions/verdict.js";

/** The path is no link, or nothing is there. */
const NO_LINK: readonly unknown[] = ["EINVAL", "ENOENT", "ENOTDIR"];

/** This machine's files, as permission rules see them. */
export const FILES: Files = {
  get home() {
    try {
      return homedir();
    } catch {
      // A container's user may have none, and rules then doubt a path with `~`.
      return undefined;
    }
  },
  readLink(path) {
    try {
      return readlinkSync(path);
    } catch (error) {
      if (NO_LINK.includes((error as NodeJS.ErrnoException).code)) return undefined;
      throw error;
    }
  },
};
