import { GitError, type GitResult, runGit } from "../git.js";
import { gitDirectory } from "./record.js";
import { type Worktree, WorktreeError } from "./types.js";

const EVERY_CODE = Array.from({ length: 256 }, (_, code) => code);
/** A hook or a filter may wait for ever, and the trees are held meanwhile. */
const TIMEOUT_MS = 10 * 60_000;

/** The user's git, with their config, hooks and filters, aimed at one place. */
export class Git {
  constructor(
    readonly cwd: string,
    private readonly env: Record<string, string> = {},
  ) {}

  static ofRepository({ repository }: Worktree): Git {
    return new Git(repository, { GIT_DIR: repository });
  }

  /** The agent may have deleted the worktree's `.git`, and git would then find some repository above it. */
  static ofWorktree(worktree: Worktree): Git {
    return new Git(worktree.path, { GIT_DIR: gitDirectory(worktree), GIT_WORK_TREE: worktree.path });
  }

  /** For the worktree's `HEAD`, which outlives its files. */
  static ofHead(worktree: Worktree): Git {
    return new Git(worktree.repository, { GIT_DIR: gitDirectory(worktree) });
  }

  withIndex(index: string): Git {
    return new Git(this.cwd, { ...this.env, GIT_INDEX_FILE: index });
  }

  /** Any exit code is an answer. */
  attempt(args: string[], input?: Buffer): Promise<GitResult> {
    return this.#call(args, input, EVERY_CODE);
  }

  async run(args: string[], input?: Buffer): Promise<Buffer> {
    return (await this.#call(args, input, [0])).stdout;
  }

  async text(args: string[], input?: Buffer): Promise<string> {
    return (await this.run(args, input)).toString().trimEnd();
  }

  /** The answer, or `undefined` if git has none. */
  async query(args: string[]): Promise<string | undefined> {
    const { exitCode, stdout } = await this.attempt(args);
    return exitCode === 0 ? stdout.toString().trimEnd() : undefined;
  }

  async lines(args: string[]): Promise<string[]> {
    return (await this.text(args)).split("\n").filter(Boolean);
  }

  /** For a command with `-z`. */
  async paths(args: string[], encoding: BufferEncoding = "utf8"): Promise<string[]> {
    return (await this.run(args)).toString(encoding).split("\0").filter(Boolean);
  }

  async #call(args: string[], input: Buffer | undefined, exitCodes: number[]): Promise<GitResult> {
    try {
      return await runGit(args, { cwd: this.cwd, env: this.env, input, exitCodes, timeoutMs: TIMEOUT_MS });
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      throw new WorktreeError(error.code === "git_missing" ? error.code : "git_failed", error.message);
    }
  }
}
