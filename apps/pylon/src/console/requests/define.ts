/** How each thing that a page can ask is declared: its shape, which is checked, and what answers it. */
import * as z from "zod/mini";
import { PylonError } from "../../session/errors.js";
import type { Daemon } from "../daemon.js";
import type { SessionFactory } from "../new-session.js";
import type { Rooms } from "../rooms.js";
import type { ConsoleOptions } from "../start.js";
import type { Card } from "../wire.js";

export interface Services {
  daemon: Daemon;
  rooms: Rooms;
  factory: SessionFactory;
  options: ConsoleOptions;
}

export type Handler<Input, Result> = (body: unknown, services: Services) => Promise<Result> & { input?: Input };

export const id: z.ZodMiniString<string> = z.string().check(z.minLength(1), z.maxLength(128));
export const words: z.ZodMiniString<string> = z.string().check(z.regex(/\S/));

export function define<Shape extends z.core.$ZodShape, Result>(
  shape: Shape,
  run: (input: z.infer<z.ZodMiniObject<Shape>>, services: Services) => Promise<Result>,
): Handler<z.infer<z.ZodMiniObject<Shape>>, Result> {
  const schema = z.object(shape);
  return (body, services) => run(parse(schema, body), services);
}

export function parse<Output>(schema: z.ZodMiniType<Output>, body: unknown): Output {
  const { data, error } = schema.safeParse(body);
  if (!error) return data;
  throw new PylonError("usage", `The action's ${error.issues[0]?.path.join(".") || "body"} is missing or wrong.`);
}

/** A session as it is now, which can be later than what the page saw. */
export async function readCard(daemon: Daemon, sessionId: string): Promise<Card> {
  const card = await daemon.read(sessionId);
  if (card?.id !== sessionId) throw new PylonError("unknown_session", "That session is gone. Choose another.");
  return card;
}
