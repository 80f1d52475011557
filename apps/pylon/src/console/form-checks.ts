/** What is checked before a session is made, so that a mistake can be corrected and takes no name. */
import { constants } from "node:fs";
import { access, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, isAbsolute, resolve } from "node:path";
import type * as sdk from "@holdfast/agent-connection";
import { PylonError } from "../session/errors.js";

/** The page has no current directory, so a path must be whole. */
export async function chosenDirectory(text: string): Promise<string> {
  const path = text.trim().replace(/^~(?=\/|$)/, () => homedir());
  const refusal = (message: string): PylonError => new PylonError("directory_not_found", message);
  if (path === "") throw refusal("Give the directory in which the agent works.");
  if (!isAbsolute(path)) throw refusal("Give the directory's whole path, which begins with / or ~.");
  const found = await stat(path).catch(() => undefined);
  if (!found?.isDirectory()) throw refusal(`${path} is not a directory. Create it, or choose another.`);
  return realpath(path);
}

export function chosenName(text: string, taken: readonly (string | null)[]): string | undefined {
  const name = text.trim();
  if (/[\p{Cc}\p{Cs}]/u.test(name))
    throw new PylonError("invalid_name", "A name cannot hold a tab or another control character.");
  if (taken.includes(name))
    throw new PylonError("session_name_taken", `There is a session named ${name}. Choose another name, or none.`);
  return name || undefined;
}

/** It runs nothing. */
export async function checkProgram({ agent, env }: sdk.OpenOptions, cwd: string): Promise<void> {
  if (!agent) return;
  const { command } = agent;
  const isPath = command.includes("/");
  for (const directory of isPath ? [""] : (env?.PATH ?? process.env.PATH ?? "").split(delimiter))
    if (await canRun(resolve(cwd, directory, command))) return;
  const cause = isPath ? "does not exist or cannot be run" : "is not on the console's PATH";
  throw new PylonError("agent_not_found", `The program ${command} ${cause}. Correct the command, or install it.`);
}

function canRun(file: string): Promise<boolean> {
  return access(file, constants.X_OK)
    .then(async () => (await stat(file)).isFile())
    .catch(() => false);
}
