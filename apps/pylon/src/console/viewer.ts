import type { WebSocket } from "ws";
import * as z from "zod/mini";
import type { Daemon } from "./daemon.js";
import { ListView } from "./list-view.js";
import type { Room } from "./room.js";
import type { Rooms } from "./rooms.js";
import { compareRows, type RowList, rowId } from "./row-list.js";
import { type FromPage, type ListWish, PAGE_ROWS, PAGE_SESSIONS, type Row, type ToPage } from "./wire.js";

/** Changes are gathered for about one frame of the screen. */
const FLUSH_MS = 16;
const HEARTBEAT_MS = 5000;
/** A page that has not taken this much is sent nothing, and later gets each row as it is by then. */
const BACKED_UP_BYTES = 1024 * 1024;

const FROM_PAGE: z.ZodMiniType<FromPage> = z.union([
  z.object({ type: z.literal("watch"), session: z.nullable(z.string()) }),
  z.object({ type: z.literal("need"), rows: z.uint32() }),
  z.object({ type: z.literal("list"), closed: z.uint32(), filter: z.string(), sessions: z.array(z.string()) }),
]);

interface View {
  room: Room;
  wantedRows: number;
  /** What the page holds: each row of `list` from `oldest` on. `wantedRows` is the last request that was met. */
  sent?: { list: RowList; oldest: Row | undefined; wantedRows: number; hasEarlier: boolean };
  changed: Map<string, Row>;
}

/** Keeps one page up to date. It sends states and not events, so a page that comes back needs no replay. */
export class Viewer {
  readonly #socket: WebSocket;
  readonly #daemon: Daemon;
  readonly #rooms: Rooms;
  readonly #lastSent = new Map<ToPage["type"], string>();
  readonly #list = new ListView();
  #latestWish: ListWish | undefined;
  #view: View | undefined;
  #flushTimer: NodeJS.Timeout | undefined;

  constructor(socket: WebSocket, daemon: Daemon, rooms: Rooms) {
    this.#socket = socket;
    this.#daemon = daemon;
    this.#rooms = rooms;
    const unwatch = daemon.watch(this.#onChange);
    const heartbeat = setInterval(() => socket.bufferedAmount === 0 && this.#send({ type: "heartbeat" }), HEARTBEAT_MS);
    socket.on("message", (data) => this.#onMessage(String(data)));
    socket.on("error", () => socket.terminate());
    socket.on("close", () => {
      unwatch();
      clearInterval(heartbeat);
      clearTimeout(this.#flushTimer);
      this.#view?.room.listeners.delete(this.#onChange);
    });
    if (daemon.state.status !== "connected") this.#onChange();
  }

  #onMessage(json: string): void {
    let message: FromPage;
    try {
      message = FROM_PAGE.parse(JSON.parse(json));
    } catch {
      this.#socket.close(1008, "That is no message of the console.");
      return;
    }
    if (message.type === "list") {
      const { closed, filter, sessions } = message;
      void this.#meet({ closed, filter, sessions });
    } else if (message.type === "watch") {
      this.#view?.room.listeners.delete(this.#onChange);
      const room = message.session === null ? undefined : this.#rooms.get(message.session);
      this.#view = room && { room, wantedRows: PAGE_ROWS, changed: new Map() };
      this.#lastSent.delete("room");
      room?.listeners.add(this.#onChange);
    } else if (this.#view) this.#view.wantedRows = Math.max(this.#view.wantedRows, message.rows);
    this.#onChange();
  }

  async #meet(wish: ListWish): Promise<void> {
    const daemon = this.#daemon;
    this.#latestWish = wish;
    await Promise.all([
      ...wish.sessions.map((id) => daemon.cardOf(id) ?? daemon.read(id)),
      (wish.filter !== "" || wish.closed > PAGE_SESSIONS) && daemon.readAll(),
    ]);
    if (this.#latestWish === wish) this.#list.wish = wish;
    this.#onChange();
  }

  readonly #onChange = (row?: Row): void => {
    if (row) this.#view?.changed.set(rowId(row), row);
    this.#flushTimer ??= setTimeout(() => this.#flush(), FLUSH_MS);
  };

  #flush(): void {
    this.#flushTimer = undefined;
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    if (this.#socket.bufferedAmount > BACKED_UP_BYTES) {
      this.#onChange();
      return;
    }
    this.#sendOverview();
    if (!this.#view) return;
    const { room } = this.#view;
    this.#sendRows(this.#view);
    this.#sendIfNew({ type: "room", session: room.id, room: room.state });
  }

  #sendOverview(): void {
    const { state, cards, hasAllCards } = this.#daemon;
    const list = this.#list.changeTo(cards);
    const hasMore = this.#list.hasMore || !hasAllCards;
    const overview = { type: "overview", daemon: state, hasMore, met: this.#list.wish } as const;
    if (list) {
      this.#send({ ...overview, list });
      this.#lastSent.set("overview", JSON.stringify(overview));
    } else this.#sendIfNew(overview);
  }

  #sendRows(view: View): void {
    const { room, wantedRows, changed } = view;
    const transcript = room.latestRows(wantedRows);
    if (!transcript) return;
    const { list } = transcript;
    const sent = view.sent?.list === list && view.sent.oldest ? view.sent : undefined;
    const isHeld = (row: Row): boolean => sent?.oldest !== undefined && compareRows(row, sent.oldest) >= 0;
    // The list is sorted only when the page reaches further back, and not for each piece of a stream.
    const earlier = sent?.wantedRows === wantedRows ? [] : list.sorted.slice(-wantedRows).filter((row) => !isHeld(row));
    const rows = [...earlier, ...[...changed.values()].filter(isHeld)];
    const oldest = earlier[0] ?? sent?.oldest;
    const hasEarlier =
      sent?.wantedRows === wantedRows
        ? sent.hasEarlier
        : transcript.hasEarlier || (oldest !== undefined && compareRows(list.sorted[0] as Row, oldest) < 0);
    if (rows.length > 0 || view.sent?.list !== list || hasEarlier !== view.sent.hasEarlier)
      this.#send({ type: "rows", session: room.id, reset: !sent, rows, hasEarlier });
    const isPaging = transcript.hasEarlier && list.size < wantedRows;
    view.sent = { list, oldest, hasEarlier, wantedRows: isPaging ? 0 : wantedRows };
    changed.clear();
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
