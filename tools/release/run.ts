import { execFile } from "node:child_process";
import { WORKSPACE_ROOT } from "../workspace.js";

/** Runs a program, and gives its stdout. A failure's message has all of its output. */
export function run(program: string, args: readonly string[], cwd: string = WORKSPACE_ROOT): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, maxBuffer: Number.POSITIVE_INFINITY }, (error, stdout) => {
      if (error) reject(new Error(`${error.message}\n${stdout}`.trim()));
      else resolve(stdout);
    });
  });
}

export async function git(...args: string[]): Promise<string> {
  return (await run("git", args)).trim();
}
