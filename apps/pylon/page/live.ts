/** The socket to the console, and all that it has said. */
import { useSyncExternalStore } from "react";
import {
  blockOf,
  type Card,
  type DaemonState,
  type FromPage,
  type Item,
  type RoomState,
  type ToPage,
} from "../src/console/wire.js";
import { Refused, request } from "./requests.js";
import { secret, takeSecret } from "./secret.js";

const RETRY_MS = 500;
/** Three beats. After a sleep, a socket can be dead and never say so. */
const SILENCE_MS = 15_000;

export interface Live {
  link: "connecting" | "open" | "lost" | "refused";
  overview?: { daemon: DaemonState; sessions: Card[] };
  watched: string | null;
  room?: RoomState;
  /** How many rows the transcript has, once that is known. */
  count?: number;
  /** The rows that have come. After a lost socket they stand until they come again. */
  items: Map<number, Item>;
}

let live: Live = { link: "connecting", watched: null, items: new Map() };
let socket: WebSocket | undefined;
/** The blocks that this socket has asked for. */
const needed = new Set<number>();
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
  change({ watched: session, room: undefined, count: undefined, items: new Map() });
  sendWatch();
}

function sendWatch(): void {
  needed.clear();
  send({ type: "watch", session: live.watched });
}

export function needRow(index: number): void {
  const block = blockOf(index);
  if (!needed.has(block)) send({ type: "need", block });
  needed.add(block);
}

function take(message: ToPage): void {
  if (message.type === "overview") change({ overview: message });
  if (!("session" in message) || message.session !== live.watched) return;
  if (message.type === "room") change({ room: message.room });
  else {
    for (const [index, item] of message.changes) live.items.set(index, item);
    change({ count: message.count });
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
