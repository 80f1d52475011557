import type { Committer } from "../committer.js";
import type { Registry } from "./registry.js";
import type { Session } from "./session.js";

/** Closes client-owned sessions whose owner has had no socket for the grace period. */
export class Owners {
  readonly #registry: Registry;
  readonly #committer: Committer;
  readonly #graceMs: number;
  readonly #socketCounts = new Map<string, number>();
  readonly #timers = new Map<string, NodeJS.Timeout>();

  constructor(registry: Registry, committer: Committer, graceMs: number) {
    this.#registry = registry;
    this.#committer = committer;
    this.#graceMs = graceMs;
  }

  arrived(clientId: string): void {
    this.#socketCounts.set(clientId, (this.#socketCounts.get(clientId) ?? 0) + 1);
    clearTimeout(this.#timers.get(clientId));
    this.#timers.delete(clientId);
  }

  left(clientId: string): void {
    const sockets = (this.#socketCounts.get(clientId) ?? 1) - 1;
    if (sockets > 0) this.#socketCounts.set(clientId, sockets);
    else this.#socketCounts.delete(clientId);
    // The client's last commands, a create among them, may not be committed yet.
    this.#committer.submit(() => this.beginGraceForAbsent()).catch(() => {});
  }

  /** A new daemon calls this when it is ready, so that time without a daemon never counts against an owner. */
  beginGraceForAbsent(): void {
    for (const session of this.#registry.active()) {
      const owner = ownerOf(session);
      if (owner === null || this.#socketCounts.has(owner) || this.#timers.has(owner)) continue;
      this.#timers.set(owner, setTimeout(() => this.#expire(owner), this.#graceMs).unref());
    }
  }

  #expire(owner: string): void {
    this.#timers.delete(owner);
    const closeAll = (): void => {
      if (this.#socketCounts.has(owner)) return;
      for (const session of this.#registry.active()) {
        if (ownerOf(session) !== owner) continue;
        const close = (): void => {
          if (!this.#socketCounts.has(owner)) session.apply({ type: "close", reason: "killed" });
        };
        const snapshot = session.recorder.beforeEnd();
        if (snapshot) snapshot.then(() => this.#committer.submit(close)).catch(() => {});
        else close();
      }
    };
    // Only the store can fail here, and that ends the daemon.
    this.#committer.submit(closeAll).catch(() => {});
  }
}

function ownerOf({ model: { record } }: Session): string | null {
  return record.phase.state === "closed" ? null : record.owner;
}
