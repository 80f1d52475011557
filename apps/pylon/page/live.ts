/** The socket to the console, and all that it has said. */
import { useSyncExternalStore } from "react";
import { RowList } from "../src/console/row-list.js";
import {
  ALL_ROWS,
  type Card,
  type DaemonState,
  type FromPage,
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
  overview?: { daemon: DaemonState; sessions: Card[] };
  watched: string | null;
  room?: RoomState;
  /** The latest rows, once they have come. After a lost socket they stand until they come again. */
  transcript?: { rows: readonly Row[]; hasEarlier: boolean };
}

let live: Live = { link: "connecting", watched: null };
let rows = new RowList();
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

function take(message: ToPage): void {
  if (message.type === "overview") change({ overview: message });
  if (!("session" in message) || message.session !== live.watched) return;
  if (message.type === "room") change({ room: message.room });
  else {
    if (message.reset) rows = new RowList();
    for (const row of message.rows) rows.put(row);
    // A turn that is done has no words.
    const visible = rows.sorted.filter((row) => row.kind !== "outcome" || row.text !== "");
    change({ transcript: { rows: visible, hasEarlier: message.hasEarlier } });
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
