import { CapabilityError, type HoldfastClient, type LogRecord, type SessionRef } from "@holdfast/agent-connection";

const KINDS = ["turn", "commands", "title", "usage"] as const;

/** What a thread's present state follows from: the agent's latest commands, title and usage, and the last turn. */
export async function* recentPast(client: HoldfastClient, session: SessionRef): AsyncGenerator<LogRecord> {
  const found = Promise.all(KINDS.map((kind) => client.latestRecord(session, kind)));
  const [turn, ...states] = await found.catch((error: unknown) => {
    // An older daemon's whole log gives the same state.
    if (error instanceof CapabilityError) return [];
    throw error;
  });
  if (turn) {
    const earlier = states.flatMap((state) => (state && state.cursor.sequence < turn.cursor.sequence ? [state] : []));
    yield* earlier.sort((one, other) => one.cursor.sequence - other.cursor.sequence);
    yield turn;
  }
  yield* client.readLog(session, { after: turn?.cursor });
}
