import { execFile } from "node:child_process";
import { dirname, join } from "node:path";

/** It only catches a hang. */
const TIMEOUT_MS = 120_000;
/** This Node, and the system's tools. */
const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;

export interface Exit {
  status: number | string;
  stdout: string;
  stderr: string;
}

/** Runs a command that npm installed in `directory`, from there, with nothing of this process's environment. */
export function runInstalled(directory: string, command: string, args: string[], env: object = {}): Promise<Exit> {
  const program = join(directory, "node_modules/.bin", command);
  const options = { cwd: directory, env: { PATH, HOME: directory, ...env }, timeout: TIMEOUT_MS };
  return new Promise((resolve) => {
    execFile(program, args, options, (error, stdout, stderr) => {
      resolve({ status: error ? (error.code ?? error.signal ?? 1) : 0, stdout, stderr });
    });
  });
}
