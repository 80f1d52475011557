import { readFile, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { type GitResult, runGit } from "../git.js";
import type { WorkTree } from "../work-tree.js";
import { joinNul, type RawPath, safeStampOf, splitNul, statOf } from "./paths.js";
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
          this.#git(["config", "--path", "core.excludesFile"]),
          this.#git(["config", "--bool", "core.ignoreCase"]),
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
    const { gitDir } = this.#tree;
    return this.#tracked.get([join(gitDir, "index")], rulesVersion, async () => {
      if (await statOf(join(gitDir, "info", "sparse-checkout"))) return this.#sparseTrackedIgnored();
      return splitNul((await this.#git(["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"])).stdout);
    });
  }

  /** `ls-files --ignored` would read the ignore files that a sparse checkout lacks, which a partial clone must fetch. */
  async #sparseTrackedIgnored(): Promise<RawPath[]> {
    const entries = splitNul((await this.#git(["ls-files", "-z", "-t", "--sparse"])).stdout);
    // The prefix keeps a leading colon from being read as magic.
    const present = entries.flatMap((entry) => (entry.startsWith("S") ? [] : `./${entry.slice(2)}`));
    const { stdout } = await this.#git(["check-ignore", "--no-index", "-z", "--stdin"], joinNul(present));
    return splitNul(stdout).map((path) => path.slice(2));
  }

  async head(): Promise<string | undefined> {
    const { gitDir, commonDir } = this.#tree;
    const head = await readFile(join(gitDir, "HEAD"), "utf8");
    const tables = [gitDir, commonDir].map((directory) => join(directory, "reftable", "tables.list"));
    const files = [join(commonDir, head.replace("ref:", "").trim()), join(commonDir, "packed-refs"), ...tables];
    const read = async (): Promise<string> => lineOf(await this.#git(["rev-parse", "-q", "--verify", "HEAD"]));
    return (await this.#head.get(files, head, read)) || undefined;
  }

  #git(args: string[], input?: Buffer): Promise<GitResult> {
    const { root, gitDir } = this.#tree;
    // Reading the index would otherwise run the user's file system monitor.
    return runGit(["-c", "core.fsmonitor=", ...args], {
      cwd: root,
      input,
      // A partial clone must never fetch what it lacks. An older git knows only the last of these.
      env: { GIT_DIR: gitDir, GIT_WORK_TREE: root, GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" },
      signal: this.#signal,
      timeoutMs: GIT_TIMEOUT_MS,
      exitCodes: [0, 1],
    });
  }
}
