import {
  absolute,
  forEachBatched,
  joinNul,
  parentsOf,
  type RawPath,
  safeStampOf,
  splitNul,
  statOf,
  withoutSlash,
} from "./paths.js";
import type { Git } from "./repository.js";
import type { UserRepository } from "./user-repository.js";

const isRuleFile = (path: RawPath): boolean => path === ".gitignore" || path.endsWith("/.gitignore");

/** Says which paths of a work tree are ignored, and asks git only about those that are new since the rules changed. */
export class IgnoreRules {
  /** Grows whenever a verdict may have changed. */
  version = 0;
  readonly #root: string;
  readonly #git: Git;
  readonly #user: UserRepository;
  readonly #ruleFiles: Map<RawPath, string> = new Map();
  #verdicts: Map<RawPath, boolean> = new Map();
  #earlier: Map<RawPath, boolean> = new Map();
  #trackedList: RawPath[] = [];
  #tracked: Set<RawPath> = new Set();
  #trackedVersion = 0;

  constructor(root: string, git: Git, user: UserRepository) {
    this.#root = root;
    this.#git = git;
    this.#user = user;
  }

  /** Changes whenever a stored file may have become ignored. */
  get state(): string {
    return `${this.version}:${this.#trackedVersion}`;
  }

  invalidate(): void {
    this.version++;
    this.#verdicts.clear();
    this.#earlier.clear();
  }

  /** Starts a scan. Verdicts that the last one did not use are dropped. */
  async begin(): Promise<void> {
    this.#earlier = this.#verdicts;
    this.#verdicts = new Map();
    await this.#restamp([...this.#ruleFiles.keys()]);
  }

  /** Takes note of the rule files among paths that are new, changed or gone. */
  async notice(paths: readonly RawPath[]): Promise<void> {
    await this.#restamp(paths.filter((path) => isRuleFile(path) && !this.#ruleFiles.has(path)));
    const list = await this.#user.trackedIgnored(this.version);
    if (list === this.#trackedList) return;
    if (list.join("\0") !== this.#trackedList.join("\0")) this.#trackedVersion++;
    this.#trackedList = list;
    this.#tracked = new Set(list.flatMap((path) => [path, ...parentsOf(path)]));
  }

  /** Whether the user's repository tracks this ignored path, or one below it. */
  isTracked(path: RawPath): boolean {
    return this.#tracked.has(path);
  }

  async ignoredAmong(paths: readonly RawPath[]): Promise<Set<RawPath>> {
    const unknown: RawPath[] = [];
    for (const path of paths) {
      const verdict = this.#earlier.get(path);
      if (verdict === undefined) unknown.push(path);
      else this.#verdicts.set(path, verdict);
    }
    if (unknown.length > 0) {
      // The prefix keeps a leading colon from being read as magic.
      const asked = (path: RawPath): string => `./${withoutSlash(path)}`;
      const options = { input: joinNul(unknown.map(asked)), exitCodes: [0, 1] };
      const ignored = new Set(
        splitNul((await this.#git(["check-ignore", "--no-index", "-z", "--stdin"], options)).stdout),
      );
      for (const path of unknown) this.#verdicts.set(path, ignored.has(asked(path)));
    }
    return new Set(paths.filter((path) => this.#verdicts.get(path) && !this.isTracked(path)));
  }

  async #restamp(files: readonly RawPath[]): Promise<void> {
    const at = Date.now();
    await forEachBatched(files, async (path) => {
      const stamp = safeStampOf(await statOf(absolute(this.#root, path)), at);
      if (stamp !== this.#ruleFiles.get(path)) this.invalidate();
      if (stamp) this.#ruleFiles.set(path, stamp);
      else this.#ruleFiles.delete(path);
    });
  }
}
