import type { Daemon } from "./daemon.js";
import { Room } from "./room.js";
import type { ConsoleOptions } from "./start.js";

/** A room that nobody has used between two sweeps is closed. A reload finds it still there. */
const SWEEP_MS = 60_000;

/** The sessions that pages are looking at, or have prompts in. */
export class Rooms {
  readonly #daemon: Daemon;
  readonly #options: ConsoleOptions;
  readonly #rooms = new Map<string, Room>();
  readonly #unused = new Set<Room>();
  readonly #sweeper = setInterval(() => this.#sweep(), SWEEP_MS);

  constructor(daemon: Daemon, options: ConsoleOptions) {
    this.#daemon = daemon;
    this.#options = options;
  }

  get(sessionId: string): Room {
    const room = this.#rooms.get(sessionId) ?? new Room(sessionId, this.#daemon, this.#options);
    this.#rooms.set(sessionId, room);
    this.#unused.delete(room);
    return room;
  }

  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    await Promise.all([...this.#rooms.values()].map((room) => room.close()));
  }

  /** A failed prompt's text is nowhere else, so it is kept for as long as its session can be shown. */
  #holdsPrompts({ id, pending }: Room): boolean {
    const isGone = this.#daemon.state.status === "connected" && !this.#daemon.cardOf(id);
    return pending.isBusy || (pending.list().length > 0 && !isGone);
  }

  #sweep(): void {
    for (const room of this.#rooms.values()) {
      if (room.listeners.size > 0 || this.#holdsPrompts(room)) this.#unused.delete(room);
      else if (!this.#unused.delete(room)) this.#unused.add(room);
      else {
        this.#rooms.delete(room.id);
        void room.close();
      }
    }
  }
}
