/** The socket to the console, and all that it has said. */
import { useEffect, useSyncExternalStore } from "react";
import { RowList } from "../src/console/row-list.js";
import {
  ALL_ROWS,
  type Card,
  type DaemonState,
  type FromPage,
  type ListChange,
  type ListWish,
  MAX_FILTER_LENGTH,
  MAX_ID_LENGTH,
  PAGE_SESSIONS,
  type RoomState,
  type Row,
  type ToPage,
} from "../src/console/wire.js";
import { Refused, request } from "./requests.js";
import { secret, takeSecret } from "./secret.js";

const RETRY_MS = 500;
/** Three heartbeats. After a sleep, a socket can be dead and never say so. */
const SILENCE_MS = 15_000;

export interface Live {
  link: "connecting" | "open" | "lost" | "refused";
  /** `sessions` is oldest first. It has only some of the closed ones: with `hasMore`, {@link needMoreSessions} gives more. */
  overview?: { daemon: DaemonState; sessions: Card[]; hasMore: boolean; met: ListWish };
  watched: string | null;
  room?: RoomState;
  /** The latest rows, once they have come. After a lost socket they stand until they come again. */
  transcript?: { rows: readonly Row[]; hasEarlier: boolean };
}

let live: Live = { link: "connecting", watched: null };
let rows = new RowList();
const cards = new Map<string, Card>();
let wish: ListWish = { closed: PAGE_SESSIONS, filter: "", sessions: [] };
/** The ids that {@link useCard} holds, once for each use. */
const heldIds: string[] = [];
let socket: WebSocket | undefined;
/** How many rows the page has asked for. */
let neededRows = 0;
const listeners = new Set<() => void>();

function change(part: Partial<Live>): void {
  live = { ...live, ...part };
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useLive<Part>(select: (live: Live) => Part): Part {
  return useSyncExternalStore(subscribe, () => select(live));
}

function send(message: FromPage): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

export function watch(session: string | null): void {
  if (session === live.watched) return;
  rows = new RowList();
  neededRows = 0;
  change({ watched: session, room: undefined, transcript: undefined });
  sendWatch();
}

function sendWatch(): void {
  send({ type: "watch", session: live.watched });
  if (rows.size > 0) send({ type: "need", rows: Math.max(neededRows, rows.size) });
}

/** Asks for up to `count` rows before those that the page holds. */
export function needEarlier(count: number): void {
  const total = Math.min(rows.size + count, ALL_ROWS);
  if (total > neededRows) send({ type: "need", rows: total });
  neededRows = Math.max(neededRows, total);
}

function wishFor(part: Partial<ListWish>): void {
  wish = { ...wish, ...part, sessions: [...new Set(heldIds)] };
  send({ type: "list", ...wish });
}

/** Asks for the next closed sessions, or the next that match the filter. */
export function needMoreSessions(): void {
  wishFor({ closed: wish.closed + PAGE_SESSIONS });
}

/** Adds the closed sessions for which `matchesFilter` holds to the list. It takes none of the usual ones away. */
export function filterSessions(text: string): void {
  const filter = text.trim().slice(0, MAX_FILTER_LENGTH);
  if (filter !== wish.filter) wishFor({ filter, closed: PAGE_SESSIONS });
}

/** Keeps a session in the list, however old it is. It is `undefined` while it is looked for, and `null` if it is gone. */
export function useCard(id: string | null): Card | null | undefined {
  const isId = id !== null && id.length <= MAX_ID_LENGTH;
  useEffect(() => {
    if (!isId) return;
    heldIds.push(id);
    wishFor({});
    return () => void heldIds.splice(heldIds.indexOf(id), 1);
  }, [id, isId]);
  return useLive(({ overview }) =>
    isId ? (cards.get(id) ?? (overview?.met.sessions.includes(id) ? null : undefined)) : null,
  );
}

function applyChange({ reset, changed, removed }: ListChange): Card[] {
  if (reset) cards.clear();
  for (const id of removed) cards.delete(id);
  for (const card of changed) cards.set(card.id, card);
  return [...cards.values()].sort(({ createdAt: a = "" }, { createdAt: b = "" }) => Number(a > b) - Number(a < b));
}

function take(message: ToPage): void {
  if (message.type === "overview") {
    const { daemon, list, hasMore, met } = message;
    change({
      overview: { daemon, hasMore, met, sessions: list ? applyChange(list) : (live.overview?.sessions ?? []) },
    });
  }
  if (!("session" in message) || message.session !== live.watched) return;
  if (message.type === "room") change({ room: message.room });
  else {
    if (message.reset) rows = new RowList();
    for (const row of message.rows) rows.put(row);
    change({ transcript: { rows: rows.sorted, hasEarlier: message.hasEarlier } });
  }
}

/** A socket is never told why it was refused, so this asks. */
async function isRefused(key?: string): Promise<boolean> {
  const failure = await request("/api/choices", undefined, key).catch((error: unknown) => error);
  return failure instanceof Refused && failure.status === 401;
}

export async function start(): Promise<void> {
  await takeSecret(isRefused);
  connect();
}

function connect(): void {
  const own = new WebSocket(`ws://${location.host}/api/live`, ["pylon", secret() || "none"]);
  let silence = setTimeout(giveUp, SILENCE_MS);
  socket = own;
  own.onopen = () => {
    wishFor({});
    sendWatch();
    change({ link: "open" });
  };
  own.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(giveUp, SILENCE_MS);
    take(JSON.parse(data));
  };
  own.onclose = giveUp;

  async function giveUp(): Promise<void> {
    clearTimeout(silence);
    own.onmessage = own.onclose = null;
    own.close();
    change({ link: (await isRefused()) ? "refused" : "lost" });
    if (live.link === "lost") setTimeout(connect, RETRY_MS);
  }
}

async function retryWithNewSecret(): Promise<void> {
  await takeSecret(isRefused);
  if (live.link !== "refused") return;
  change({ link: "connecting" });
  connect();
}
addEventListener("hashchange", retryWithNewSecret);
addEventListener("storage", retryWithNewSecret);
