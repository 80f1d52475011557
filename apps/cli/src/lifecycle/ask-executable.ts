import { type ChildProcessByStdio, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import type { Readable } from "node:stream";
import { type ContractCause, ContractError, type Executable, howToReplace, requireContract } from "../executable.js";
import { fieldsOf, parseJson } from "../json.js";

const MAX_OUTPUT_CHARS = 64 * 1024;

/** Runs `version --json`, and throws a {@link ContractError} unless that meets the contract in time. */
export async function askExecutable({ source, path }: Executable, timeoutMs: number): Promise<void> {
  const who = `${path} (${source})`;
  const next = howToReplace(source);
  const stdout = await new Promise<string>((resolve, reject) => {
    const fail = (cause: ContractCause, what: string): void => reject(new ContractError(cause, `${who} ${what}`, next));
    const failToStart = ({ code }: NodeJS.ErrnoException): void => {
      // A script whose interpreter is missing gives ENOENT too.
      if (["ENOENT", "ENOTDIR"].includes(code ?? "") && !existsSync(path)) fail("executable_absent", "does not exist.");
      else fail("executable_cannot_run", `cannot be run: ${code}.`);
    };
    let child: ReturnType<typeof start>;
    try {
      child = start(path);
    } catch (error) {
      return failToStart(error as Error);
    }
    const output = { stdout: "", stderr: "" };
    const endGroup = (): void => {
      try {
        if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
      } catch {
        // It has just ended.
      }
    };
    const timer = setTimeout(() => {
      endGroup();
      fail("executable_hangs", `did not answer version --json in ${Math.round(timeoutMs)} ms.`);
    }, timeoutMs);
    process.on("exit", endGroup);
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text: string) => {
        output[name] = (output[name] + text).slice(-MAX_OUTPUT_CHARS);
      });
    }
    child.on("error", failToStart).on("close", (code, signal) => {
      clearTimeout(timer);
      process.off("exit", endGroup);
      // A release from before the contract takes `version` for a usage error.
      if (code === 0 || code === 2) resolve(output.stdout);
      else
        fail("executable_cannot_run", `ended with ${signal ?? `status ${code}`}. ${output.stderr.slice(-500)}`.trim());
    });
  });
  // A wrapper script may print lines of its own.
  requireContract(
    [stdout, ...stdout.split("\n")].map(contractIn).find((found) => found !== undefined),
    who,
    next,
  );
}

/** It gets a process group of its own, so that a script that hangs is ended with its children. */
function start(path: string): ChildProcessByStdio<null, Readable, Readable> {
  return spawn(path, ["version", "--json"], { detached: true, stdio: ["ignore", "pipe", "pipe"] });
}

function contractIn(json: string): unknown {
  return fieldsOf(parseJson(json)).lifecycleContract;
}
