import { readFile, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { type GitResult, runGit } from "../git.js";
import type { WorkTree } from "../work-tree.js";
import { type RawPath, safeStampOf, splitNul } from "./paths.js";
import { lineOf } from "./repository.js";

const GIT_TIMEOUT_MS = 120_000;

const readOrEmpty = (file: string): Promise<string> => readFile(file, "latin1").catch(() => "");

/** Keeps an answer of git's until one of the files that it came from changes. */
class Cached<T> {
  #last: { key: string; value: T } | undefined;

  async get(files: readonly string[], version: unknown, read: () => Promise<T>): Promise<T> {
    const at = Date.now();
    const stats = await Promise.all(files.map((file) => stat(file, { bigint: true }).catch(() => undefined)));
    const key = JSON.stringify([version, ...stats.map((each) => safeStampOf(each, at))]);
    if (this.#last?.key !== key) this.#last = { key, value: await read() };
    return this.#last.value;
  }
}

export interface UserSettings {
  /** The patterns of the global excludes file, and then those of `info/exclude`. */
  excludes: string;
  ignoresCase: boolean;
}

/** Reads the user's repository. It writes nothing there, and starts no process while nothing has changed. */
export class UserRepository {
  readonly #tree: WorkTree;
  readonly #signal: AbortSignal;
  readonly #config: Cached<[GitResult, GitResult]> = new Cached();
  readonly #tracked: Cached<RawPath[]> = new Cached();
  readonly #head: Cached<string> = new Cached();

  constructor(tree: WorkTree, signal: AbortSignal) {
    this.#tree = tree;
    this.#signal = signal;
  }

  async settings(): Promise<UserSettings> {
    const { root, gitDir, commonDir } = this.#tree;
    const xdg = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git");
    const global = ["/etc/gitconfig", join(homedir(), ".gitconfig"), join(xdg, "config")];
    const [file, ignoresCase] = await this.#config.get(
      [...global, join(commonDir, "config"), join(gitDir, "config.worktree")],
      null,
      () =>
        Promise.all([
          this.#git("config", "--path", "core.excludesFile"),
          this.#git("config", "--bool", "core.ignoreCase"),
        ]),
    );
    const files = [
      file.exitCode === 0 ? resolve(root, lineOf(file)) : join(xdg, "ignore"),
      join(commonDir, "info", "exclude"),
    ];
    return {
      excludes: (await Promise.all(files.map(readOrEmpty))).join("\n"),
      ignoresCase: lineOf(ignoresCase) === "true",
    };
  }

  /** The files that are tracked although a pattern ignores them. */
  trackedIgnored(rulesVersion: number): Promise<RawPath[]> {
    return this.#tracked.get([join(this.#tree.gitDir, "index")], rulesVersion, async () =>
      splitNul((await this.#git("ls-files", "-z", "--cached", "--ignored", "--exclude-standard")).stdout),
    );
  }

  async head(): Promise<string | undefined> {
    const { gitDir, commonDir } = this.#tree;
    const head = await readFile(join(gitDir, "HEAD"), "utf8");
    const tables = [gitDir, commonDir].map((directory) => join(directory, "reftable", "tables.list"));
    const files = [join(commonDir, head.replace("ref:", "").trim()), join(commonDir, "packed-refs"), ...tables];
    const read = async (): Promise<string> => lineOf(await this.#git("rev-parse", "-q", "--verify", "HEAD"));
    return (await this.#head.get(files, head, read)) || undefined;
  }

  #git(...args: string[]): Promise<GitResult> {
    const { root, gitDir } = this.#tree;
    // Reading the index would otherwise run the user's file system monitor.
    return runGit(["-c", "core.fsmonitor=", ...args], {
      cwd: root,
      env: { GIT_DIR: gitDir, GIT_WORK_TREE: root },
      signal: this.#signal,
      timeoutMs: GIT_TIMEOUT_MS,
      exitCodes: [0, 1],
    });
  }
}
