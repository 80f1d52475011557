import { isAbsolute } from "node:path";
import type { Session } from "../sessions/session.js";
import { isWithin } from "../worktrees/plans.js";

/** Who works in each git work tree, and which trees are held. A tree is known by its real path, as `treeRootOf` gives it. */
export class WorkTrees {
  readonly #working = new Map<string, Set<Session>>();
  /** For each tree that is held, what waits for its release. */
  readonly #held = new Map<string, Set<() => void>>();
  readonly #home: string;

  constructor(home: string) {
    this.#home = home;
  }

  /** The sessions with a turn there: a prompt's, from its first snapshot to its last, or the agent's own. */
  workingIn(root: string): Session[] {
    return [...this.#working].flatMap(([other, sessions]) => (this.#overlap(root, other) ? [...sessions] : []));
  }

  isHeld(root: string): boolean {
    return this.#holdOn(root) !== undefined;
  }

  /**
   * Keeps prompts from being delivered in these trees until the returned function is called. It first waits for any
   * earlier hold on them, and with none it takes effect at once. Turns that run go on, so ask `workingIn` afterwards.
   * A hold dies with the daemon: whoever finishes a stored intent takes it again before sessions are adopted.
   * A name that is no absolute path keeps back only other holds of that name.
   */
  async hold(...roots: string[]): Promise<() => void> {
    const findHeld = (): string | undefined => roots.find((root) => this.isHeld(root));
    for (let root = findHeld(); root !== undefined; root = findHeld())
      await new Promise<void>((resolve) => this.onRelease(root, resolve));
    const waiting = new Set<() => void>();
    for (const root of roots) this.#held.set(root, waiting);
    return () => {
      for (const root of roots) if (this.#held.get(root) === waiting) this.#held.delete(root);
      for (const wake of waiting) wake();
      waiting.clear();
    };
  }

  /** Calls `wake` once, when the present hold on the tree ends. */
  onRelease(root: string, wake: () => void): void {
    this.#holdOn(root)?.add(wake);
  }

  enter(root: string, session: Session): void {
    this.#working.set(root, (this.#working.get(root) ?? new Set<Session>()).add(session));
  }

  leave(root: string, session: Session): void {
    const sessions = this.#working.get(root);
    sessions?.delete(session);
    if (sessions?.size === 0) this.#working.delete(root);
  }

  #holdOn(root: string): Set<() => void> | undefined {
    return [...this.#held].find(([other]) => this.#overlap(root, other))?.[1];
  }

  /** A tree's snapshots hold the files of those nested in it, unless they are in the home, so such trees count as one. */
  #overlap(a: string, b: string): boolean {
    if (!isAbsolute(a) || !isAbsolute(b)) return a === b;
    return (isWithin(a, b) || isWithin(b, a)) && isWithin(a, this.#home) === isWithin(b, this.#home);
  }
}
