import { isDeepStrictEqual } from "node:util";
import { type StoredSession, StoreError } from "@holdfast/store";
import { report } from "../report.js";
import type { Session } from "../sessions/session.js";

/** An agent may report its usage many times a second, and each event pushes an older one out of the feed. */
const GATHER_MS = 5000;

/** Tells the feed of the changes to a session's status that no other milestone stands for. */
export class StatusChanges {
  readonly #session: Session;
  #timer: NodeJS.Timeout | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Takes a stored decision, inside its commit. A reader looks at the status after any milestone, so one is enough. */
  follow(previous: StoredSession, hasMilestone: boolean): void {
    const { record, prompts } = this.#session.model;
    if (hasMilestone) this.#forget();
    // A prompt leaves with a milestone, so only a longer queue is news.
    else if (prompts.length > previous.prompts.length || record.successor !== previous.record.successor) this.#tell();
    else if (record.title !== previous.record.title || !isDeepStrictEqual(record.usage, previous.record.usage))
      this.#timer ??= setTimeout(this.#tellGathered, GATHER_MS).unref();
  }

  #forget(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #tell(): void {
    const { registry, model, head } = this.#session;
    this.#forget();
    registry.feed.add(model.record, { type: "status_changed" }, head, new Date().toISOString());
  }

  readonly #tellGathered = (): void => {
    const { id, services } = this.#session;
    services.committer
      .submit(() => {
        if (this.#timer && !this.#session.isRemoved) this.#tell();
      })
      .catch((error: unknown) => {
        // A store's failure ends the daemon, which reports it.
        if (!(error instanceof StoreError)) report(`The feed missed a change of session ${id}`, error);
      });
  };
}
