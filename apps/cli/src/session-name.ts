import { basename } from "node:path";
import { usageError } from "./failure.js";

const MAX_NAME_LENGTH = 256;
const NAME_STEM_LENGTH = 40;

/** The given name, or else that of the current directory's own session: its last part and a hash of its path. */
export function sessionName(given: string | undefined, directoryOf: () => string): string {
  if (given === undefined) {
    const directory = directoryOf();
    const letters = [
      ...basename(directory)
        .replace(/[^\w.\u00c0-\u1fff\u3040-\uffff]+/g, "-")
        .replace(/^-|-$/g, ""),
    ];
    const stem = letters.slice(0, NAME_STEM_LENGTH).join("") || "dir";
    // Loaded only here, as it adds 10 ms to a command.
    const { createHash } = process.getBuiltinModule("node:crypto");
    return `${stem}-${createHash("sha256").update(directory).digest("hex").slice(0, 10)}`;
  }
  if (given === "" || given.length > MAX_NAME_LENGTH || /\p{Cc}/u.test(given)) {
    throw usageError(`A session's name has 1 to ${MAX_NAME_LENGTH} characters, and no control characters.`);
  }
  return given;
}
