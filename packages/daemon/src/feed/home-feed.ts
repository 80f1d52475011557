import type { EventCursor, Milestone, MilestoneEvent } from "@holdfast/protocol";
import type { SessionRecord } from "@holdfast/store";
import { Notifier } from "../notify/notifier.js";
import type { Services } from "../sessions/session.js";

/** Writes milestones in the commit of what they describe, and tells of them once that is on disk. */
export class HomeFeed {
  readonly notifier: Notifier;
  readonly #services: Pick<Services, "store" | "committer">;
  readonly #listeners = new Set<(events: readonly MilestoneEvent[]) => void>();
  #uncommitted: MilestoneEvent[] = [];

  constructor(services: Pick<Services, "home" | "store" | "committer">) {
    this.#services = services;
    this.notifier = new Notifier(services);
  }

  /** Adds a milestone, inside a commit. */
  add(
    { id, name, notify }: Pick<SessionRecord, "id" | "name" | "notify">,
    milestone: Milestone,
    logCursor: EventCursor,
    at: string,
  ): void {
    const { store, committer } = this.#services;
    const event = store.feed.append({ at, ...milestone, session: { id, name }, logCursor });
    this.#uncommitted.push(event);
    this.notifier.follow({ notify }, event);
    committer.afterCommit(this.#committed);
  }

  /** Calls `listener` with each commit's milestones, until the returned function is called. It must not throw. */
  listen(listener: (events: readonly MilestoneEvent[]) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Resolves after the next commit that has a milestone. After `signal` it never does. */
  next(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      if (signal.aborted) return;
      const stop = this.listen(() => {
        stop();
        signal.removeEventListener("abort", stop);
        resolve();
      });
      signal.addEventListener("abort", stop);
    });
  }

  readonly #committed = (): void => {
    const events = this.#uncommitted;
    this.#uncommitted = [];
    for (const listener of this.#listeners) listener(events);
  };
}
