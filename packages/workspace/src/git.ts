import { spawn } from "node:child_process";
import { existsSync } from "node:fs";

export type GitErrorCode = "git_missing" | "git_failed" | "git_timeout" | "git_output_too_large";

/** Git could not be run, or did not succeed. The message can hold paths. */
export class GitError extends Error {
  override readonly name = "GitError";
  readonly code: GitErrorCode;

  constructor(code: GitErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export interface GitOptions {
  cwd: string;
  /** Added to this process's environment, from which every `GIT_*` variable is first removed. */
  env?: Record<string, string>;
  input?: Buffer | string;
  /** Ends git, and rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
  maxOutputBytes?: number | undefined;
  /** The exit codes that are answers and not failures. By default only 0 is. */
  exitCodes?: readonly number[];
}

export interface GitResult {
  exitCode: number;
  stdout: Buffer;
  stderr: string;
}

const MAX_STDERR_CHARS = 65_536;

/** An inherited `GIT_DIR` or `GIT_INDEX_FILE`, as in a git hook, would aim git at another repository. */
function gitEnvironment(added: Record<string, string> = {}): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"));
  return { ...Object.fromEntries(inherited), LC_ALL: "C", GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0", ...added };
}

function spawnFailure(error: NodeJS.ErrnoException, cwd: string): GitError {
  if (error.code !== "ENOENT") return new GitError("git_failed", `git could not be started: ${error.message}`);
  // Node reports a missing directory as it does a missing program.
  if (!existsSync(cwd)) return new GitError("git_failed", `the directory ${cwd} does not exist`);
  return new GitError("git_missing", "git is not installed, or is not on the daemon's PATH");
}

/** Runs git with no shell, and settles once it has exited. */
export function runGit(args: readonly string[], options: GitOptions): Promise<GitResult> {
  const { cwd, signal, timeoutMs, maxOutputBytes = Infinity, exitCodes = [0] } = options;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const child = spawn("git", args, { cwd, env: gitEnvironment(options.env) });
    const chunks: Buffer[] = [];
    let bytes = 0;
    let stderr = "";
    let failure: unknown;
    const stop = (reason: unknown): void => {
      failure ??= reason;
      // Git removes its lock files on SIGTERM. Its own children could keep the pipes open.
      child.kill();
      child.stdout?.destroy();
      child.stderr?.destroy();
    };
    const abort = (): void => stop(signal?.reason);
    const expire = (): void => stop(new GitError("git_timeout", `git took longer than ${timeoutMs} ms`));
    const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
    signal?.addEventListener("abort", abort);
    child.on("error", (error) => (failure ??= spawnFailure(error, cwd)));
    child.on("close", (exitCode, killedBy) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      if (failure !== undefined) return reject(failure);
      if (exitCode !== null && exitCodes.includes(exitCode)) {
        return resolve({ exitCode, stdout: Buffer.concat(chunks), stderr });
      }
      reject(new GitError("git_failed", `git failed: ${stderr.trim() || `it ended with ${killedBy ?? exitCode}`}`));
    });
    // A child has no pipes when this process is out of descriptors.
    child.stdout?.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= maxOutputBytes) chunks.push(chunk);
      else stop(new GitError("git_output_too_large", `git's output is larger than ${maxOutputBytes} bytes`));
    });
    child.stderr?.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-MAX_STDERR_CHARS)));
    // Git may exit before it has read its input, and its exit code then says why.
    child.stdin?.on("error", () => {}).end(options.input);
  });
}

/** Whether git can be started at all. */
export function hasGit(): Promise<boolean> {
  return runGit(["--version"], { cwd: "/" }).then(
    () => true,
    (error: unknown) => !(error instanceof GitError && error.code === "git_missing"),
  );
}
