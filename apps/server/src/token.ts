import { randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { ServerError } from "./problem.js";

const MAX_FILE_BYTES = 1024;
const TOKEN = /^[\w.~+/=-]{16,}$/;

export function newToken(): string {
  return randomBytes(32).toString("base64url");
}

/** The token in a private file, which is made if it is missing. */
export function tokenFrom(path: string): string {
  try {
    if (!existsSync(path)) create(path);
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("It is not a plain file.");
    if (stats.uid !== process.getuid?.()) throw new Error("It belongs to another user. Name a file of your own.");
    if (stats.mode & 0o077)
      throw new Error("Other users can read or write it. Remove it to get a new token, or run chmod 600 on it.");
    const token = stats.size > MAX_FILE_BYTES ? "" : readFileSync(path, "utf8").trim();
    if (TOKEN.test(token)) return token;
    throw new Error("A token is one line of 16 to 1,024 letters, digits and -._~+/=. Remove the file to get one.");
  } catch (error) {
    throw new ServerError("invalid_file", `Cannot use the token file ${path}: ${(error as Error).message}`);
  }
}

/** The file appears whole, so that neither a kill nor a second server leaves or sees half a token. */
function create(path: string): void {
  const draft = `${path}.${randomBytes(6).toString("hex")}`;
  try {
    writeFileSync(draft, `${newToken()}\n`, { mode: 0o600, flag: "wx", flush: true });
    linkSync(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
