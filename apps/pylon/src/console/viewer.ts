import type { WebSocket } from "ws";
import * as z from "zod/mini";
import type { Daemon } from "./daemon.js";
import type { Room } from "./room.js";
import type { Rooms } from "./rooms.js";
import { blockOf, type FromPage, type Item, rowsOf, type ToPage } from "./wire.js";

/** Changes are gathered for about one frame of the screen. */
const FLUSH_MS = 16;
const BEAT_MS = 5000;
/** A page that has not taken this much is sent nothing, and later gets each row as it is by then. */
const BACKED_UP_BYTES = 1024 * 1024;

const FROM_PAGE: z.ZodMiniType<FromPage> = z.union([
  z.object({ type: z.literal("watch"), session: z.nullable(z.string()) }),
  z.object({ type: z.literal("need"), block: z.uint32() }),
]);

interface View {
  room: Room;
  /** What the page was last told. */
  count?: number;
  blocks: Set<number>;
  changed: Set<number>;
}

function hold({ blocks, changed }: View, block: number): void {
  if (!blocks.has(block)) for (const index of rowsOf(block)) changed.add(index);
  blocks.add(block);
}

/** Keeps one page up to date. It sends states and not events, so a page that comes back needs no replay. */
export class Viewer {
  readonly #socket: WebSocket;
  readonly #daemon: Daemon;
  readonly #rooms: Rooms;
  readonly #lastSent = new Map<ToPage["type"], string>();
  #view: View | undefined;
  #flushTimer: NodeJS.Timeout | undefined;

  constructor(socket: WebSocket, daemon: Daemon, rooms: Rooms) {
    this.#socket = socket;
    this.#daemon = daemon;
    this.#rooms = rooms;
    const unwatch = daemon.watch(this.#onChange);
    const beat = setInterval(() => socket.bufferedAmount === 0 && this.#send({ type: "beat" }), BEAT_MS);
    socket.on("message", (data) => this.#take(String(data)));
    socket.on("error", () => socket.terminate());
    socket.on("close", () => {
      unwatch();
      clearInterval(beat);
      clearTimeout(this.#flushTimer);
      this.#view?.room.listeners.delete(this.#onChange);
    });
    if (daemon.state.status !== "connected") this.#onChange();
  }

  #take(json: string): void {
    let message: FromPage;
    try {
      message = FROM_PAGE.parse(JSON.parse(json));
    } catch {
      this.#socket.close(1008, "That is no message of the console.");
      return;
    }
    if (message.type === "watch") {
      this.#view?.room.listeners.delete(this.#onChange);
      const room = message.session === null ? undefined : this.#rooms.get(message.session);
      this.#view = room && { room, blocks: new Set(), changed: new Set() };
      this.#lastSent.delete("room");
      room?.listeners.add(this.#onChange);
    } else if (this.#view) hold(this.#view, message.block);
    this.#onChange();
  }

  readonly #onChange = (index?: number): void => {
    const view = this.#view;
    if (index !== undefined && view?.blocks.has(blockOf(index))) view.changed.add(index);
    this.#flushTimer ??= setTimeout(() => this.#flush(), FLUSH_MS);
  };

  #flush(): void {
    this.#flushTimer = undefined;
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    if (this.#socket.bufferedAmount > BACKED_UP_BYTES) {
      this.#onChange();
      return;
    }
    this.#sendIfNew({ type: "overview", daemon: this.#daemon.state, sessions: this.#daemon.cards });
    if (!this.#view) return;
    const { room } = this.#view;
    if (room.isLoaded) this.#sendItems(this.#view);
    this.#sendIfNew({ type: "room", session: room.id, room: room.state });
  }

  #sendItems(view: View): void {
    const { items } = view.room.transcript;
    const count = items.length;
    for (const block of [blockOf(count) - 1, blockOf(count)]) hold(view, block);
    const changes = [...view.changed].flatMap((index): [number, Item][] =>
      items[index] ? [[index, items[index]]] : [],
    );
    if (changes.length > 0 || count !== view.count)
      this.#send({ type: "items", session: view.room.id, count, changes });
    view.changed.clear();
    view.count = count;
  }

  #sendIfNew(message: ToPage): void {
    const json = JSON.stringify(message);
    if (this.#lastSent.get(message.type) !== json) this.#socket.send(json);
    this.#lastSent.set(message.type, json);
  }

  #send(message: ToPage): void {
    this.#socket.send(JSON.stringify(message));
  }
}
