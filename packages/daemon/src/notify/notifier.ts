import type { MilestoneEvent, NotifyCommand } from "@holdfast/protocol";
import { type Notification, type SessionRecord, StoreError } from "@holdfast/store";
import { describe, report } from "../report.js";
import type { Services } from "../sessions/session.js";
import { runCommand } from "./run-command.js";

const MAX_RUNNING = 4;
const MAX_PENDING = 1000;
/** A command that a daemon's end cut short runs once more. */
const MAX_TRIES = 2;

/** A session's notify command, unless this home is a copy of the one that was given it. */
export function notifyCommandOf({ notify }: Pick<SessionRecord, "notify">, homeId: string): NotifyCommand | undefined {
  return notify?.homeId === homeId ? { command: notify.command, cwd: notify.cwd } : undefined;
}

function needsPerson(event: MilestoneEvent): boolean {
  if (event.type === "state_changed") return event.state === "lost";
  return event.type === "question_opened" || event.type === "turn_ended";
}

function reportFailure({ event: { type, session } }: Notification, cause: string): void {
  report(`The notify command for ${type} in the session ${JSON.stringify(session.name ?? session.id)} ${cause}`);
}

/** Runs notify commands, each session's in order. An intent is stored with its event, and goes when its command has ended. */
export class Notifier {
  readonly #services: Pick<Services, "home" | "store" | "committer">;
  readonly #stopped = new AbortController();
  /** Those that run are still among them. */
  readonly #pending: Set<Notification>;
  /** The ids of the sessions whose command runs. */
  readonly #running = new Set<string>();
  #isStarted = false;

  constructor(services: Pick<Services, "home" | "store" | "committer">) {
    this.#services = services;
    this.#pending = new Set(services.store.notifications.pending());
  }

  /** Stores the intent that an event calls for, inside that event's commit. */
  follow(record: Pick<SessionRecord, "notify">, event: MilestoneEvent): void {
    const { home, store, committer } = this.#services;
    const command = needsPerson(event) && notifyCommandOf(record, home.id);
    if (!command) return;
    const notification = { ...command, homeId: home.id, event, tries: 0 };
    if (this.#pending.size >= MAX_PENDING) {
      reportFailure(notification, `was not run, as ${MAX_PENDING} others wait`);
      return;
    }
    store.notifications.save(notification);
    this.#pending.add(notification);
    committer.afterCommit(this.#runNext);
  }

  /** A command may call the daemon, so none runs before that listens. */
  start(): void {
    this.#isStarted = true;
    this.#runNext();
  }

  stop(): void {
    this.#stopped.abort();
  }

  readonly #runNext = (): void => {
    if (!this.#isStarted || this.#stopped.signal.aborted) return;
    for (const notification of this.#pending) {
      if (this.#running.size >= MAX_RUNNING) return;
      const { id } = notification.event.session;
      if (this.#running.has(id)) continue;
      this.#running.add(id);
      this.#deliver(notification).then(
        () => {
          this.#pending.delete(notification);
          this.#running.delete(id);
          this.#runNext();
        },
        (error: unknown) => {
          // A store's failure ends the daemon, which says so.
          if (!(error instanceof StoreError)) report("Could not notify", error);
        },
      );
    }
  };

  async #deliver(notification: Notification): Promise<void> {
    const { store, committer } = this.#services;
    const cause = await this.#try(notification);
    if (this.#stopped.signal.aborted) return;
    if (cause) reportFailure(notification, cause);
    await committer.submit(() => store.notifications.remove(notification), true);
  }

  async #try(notification: Notification): Promise<string | undefined> {
    const { home, store, committer } = this.#services;
    const { signal } = this.#stopped;
    if (notification.homeId !== home.id) return "was interrupted: this home is a copy, and does not run it";
    if (notification.tries >= MAX_TRIES) return `was interrupted ${MAX_TRIES} times, and is not run again`;
    await committer.submit(() => store.notifications.save({ ...notification, tries: notification.tries + 1 }), true);
    if (signal.aborted) return undefined;
    return runCommand(notification, home.path, signal).catch((error) => `could not be started: ${describe(error)}`);
  }
}
