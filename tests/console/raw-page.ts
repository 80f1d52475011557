import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createRequire } from "node:module";
import { expect, onTestFinished } from "vitest";
import type { Card, FromPage, RoomState, ToPage } from "../../apps/pylon/src/console/wire.js";

// Node 20 has no WebSocket of its own.
const WebSocket = createRequire(new URL("../../apps/pylon/package.json", import.meta.url))("ws");

export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 60_000 });

export function liveSocket(url: string) {
  const { host, origin, hash } = new URL(url);
  return new WebSocket(`ws://${host}/api/live`, ["pylon", hash.split("=")[1]], { origin });
}

/** What a page says to the console at `url` and hears from it, with no browser. */
export async function rawPage(url: string) {
  const { origin, hash } = new URL(url);
  const secret = hash.split("=")[1];
  const socket = liveSocket(url);
  onTestFinished(() => socket.terminate());
  const cards = new Map<string, Card>();
  const page = {
    cards,
    messages: [] as ToPage[],
    room: undefined as RoomState | undefined,
    overview: undefined as Extract<ToPage, { type: "overview" }> | undefined,
    card: (name: string) => [...cards.values()].find((card) => card.name === name),
    send: (message: FromPage) => socket.send(JSON.stringify(message)),
    async act(action: object) {
      const response = await fetch(`${origin}/api/actions`, {
        method: "POST",
        headers: { origin, authorization: `Bearer ${secret}` },
        body: JSON.stringify({ id: randomUUID(), ...action }),
      });
      return { status: response.status, ...(await response.json()) };
    },
  };
  socket.on("message", (data) => {
    const message: ToPage = JSON.parse(String(data));
    page.messages.push(message);
    if (message.type === "room") page.room = message.room;
    if (message.type !== "overview") return;
    page.overview = message;
    for (const id of message.list?.removed ?? []) cards.delete(id);
    for (const card of message.list?.changed ?? []) cards.set(card.id, card);
  });
  await once(socket, "message");
  return page;
}
