import { EventEmitter, once } from "node:events";
import type { HoldfastClient, SessionStateName } from "@holdfast/agent-connection";
import { ignoring } from "./errors.js";

/** A parked session counts, as its next prompt starts its agent again. */
const LIVE_STATES: readonly SessionStateName[] = ["new", "starting", "idle", "busy", "parked", "blocked"];
/** How long a placement keeps a place for its open, which never comes if the placement's answer was lost. */
const PLACEMENT_HOLD_MS = 30_000;
/** How soon a full host notices a session that was closed by hand, or lost. */
const RECOUNT_MS = 1_000;

/** The limit on a home's live sessions. The daemon's count decides, so a restart forgets only placements. */
export class Room {
  readonly #client: HoldfastClient;
  readonly #limit: number;
  /** Until when a place is kept, by the name of a session that may not exist yet. */
  readonly #holds = new Map<string, number>();
  readonly #events = new EventEmitter().setMaxListeners(0);
  #queue: Promise<unknown> = Promise.resolve();

  constructor(client: HoldfastClient, limit: number) {
    this.#client = client;
    this.#limit = limit;
  }

  async countLive(): Promise<number> {
    const { sessions } = await this.#client.daemonStatus();
    return LIVE_STATES.reduce((sum, state) => sum + (sessions[state] ?? 0), 0);
  }

  hasRoom(): Promise<boolean> {
    return this.#inTurn(() => this.#hasRoom());
  }

  /** Keeps a place for a while, if there is one. */
  place(name: string): Promise<boolean> {
    return this.#inTurn(() => this.#hold(name, performance.now() + PLACEMENT_HOLD_MS));
  }

  /** Runs `open`, unless that would go past the limit. */
  async admit<Result>(name: string, open: () => Promise<Result>): Promise<Result | null> {
    try {
      const fits = async (): Promise<boolean> =>
        (await this.#exists(name)) || this.#hold(name, Number.POSITIVE_INFINITY);
      return (await this.#inTurn(fits)) ? await open() : null;
    } finally {
      this.#holds.delete(name);
      this.notify();
    }
  }

  notify(): void {
    this.#events.emit("change");
  }

  /** Resolves when there may be more room. */
  async changed(signal: AbortSignal): Promise<void> {
    const timer = setTimeout(() => this.notify(), RECOUNT_MS);
    // At a shutdown, Temporal logs an error for anything but the signal's own reason.
    await once(this.#events, "change", { signal }).catch(() => {});
    clearTimeout(timer);
    signal.throwIfAborted();
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #hold(name: string, until: number): Promise<boolean> {
    const fits = await this.#hasRoom(name);
    if (fits) this.#holds.set(name, Math.max(until, this.#holds.get(name) ?? 0));
    return fits;
  }

  async #hasRoom(forName?: string): Promise<boolean> {
    const others = [...this.#holds].filter(([name]) => name !== forName);
    // The holds are read first, so a session that is made meanwhile is counted twice and never missed.
    const waiting = await Promise.all(
      others.map(async ([name, until]) => {
        const isOver = until < performance.now() || (await this.#exists(name));
        if (isOver) this.#holds.delete(name);
        return !isOver;
      }),
    );
    return (await this.countLive()) + waiting.filter(Boolean).length < this.#limit;
  }

  async #exists(name: string): Promise<boolean> {
    return (await this.#client.sessionStatus(name, { quick: true }).catch(ignoring("unknown_session"))) !== undefined;
  }
}
