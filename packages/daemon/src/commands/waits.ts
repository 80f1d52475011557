/** What the commands that answer late wait for. */
import { Refusal } from "../refusal.js";
import type { Client } from "../server/client.js";
import { readEvent, type Session } from "../sessions/session.js";

/** Waits for the start that was under way at `sequence` in the log, and fails as it did. */
export async function started(session: Session, sequence: number, client: Client): Promise<void> {
  const { log } = session.services.store;
  const ending = (): ReturnType<typeof log.nextOfType> => log.nextOfType(session.id, sequence, "state_changed");
  await session.until(() => ending() !== undefined, client.closed);
  await client.feedOf(session.id)?.caughtUp();
  const row = ending();
  if (!row) throw new Refusal("unknown_session");
  const event = readEvent(row);
  if (event.type !== "state_changed" || event.state === "idle") return;
  throw event.failure ? Refusal.of(event.failure, false) : new Refusal("session_closed");
}

/** Waits until the processes of `incarnation` are seen to be gone, and the client has been sent the session's events. */
export async function stopped(session: Session, incarnation: string | null, client: Client): Promise<void> {
  await session.until((model) => incarnation === null || model.incarnation?.id !== incarnation, client.closed);
  await session.until(({ record }) => !record.leftovers, client.closed);
  await client.feedOf(session.id)?.caughtUp();
}
