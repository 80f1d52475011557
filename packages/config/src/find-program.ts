import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/** Where `command` is found in `path`, which is the value of a `PATH`. It runs nothing. */
export function findProgram(command: string, path: string | undefined): string | undefined {
  const directories = command.includes("/") ? ["."] : (path ?? "").split(delimiter).filter(Boolean);
  return directories.map((directory) => resolve(directory, command)).find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
