/** The lifeboat runs from its copy in the home, so that no upgrade of a package can replace its own rollback. */
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Failure, messageOf } from "./failure.js";
import { type Home, writeSynced } from "./home.js";

export function copyPath(home: Home): string {
  return home.lifeboatPath("holdfast-lifeboat.mjs");
}

/** The built program is one file. */
export async function install(home: Home, program: string): Promise<void> {
  mkdirSync(home.lifeboatPath(), { recursive: true, mode: 0o700 });
  await home.locked(() => writeSynced(copyPath(home), readFileSync(program), 0o700));
}

/** If the home has a copy and this is not it, the copy runs the command and ends the process. */
export async function delegateToCopy(home: Home, program: string): Promise<void> {
  const copy = copyPath(home);
  if (!existsSync(copy) || realpathSync(copy) === program) return;
  try {
    await import(pathToFileURL(copy).href);
    await once(process, "beforeExit");
    throw new Error("it did nothing");
  } catch (error) {
    throw new Failure(
      "copy_broken",
      `${copy} does not run: ${messageOf(error)}. Replace it with: holdfast-lifeboat install`,
    );
  }
}
