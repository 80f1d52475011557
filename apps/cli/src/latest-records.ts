import {
  CapabilityError,
  type HoldfastClient,
  type LatestKind,
  type LogRecord,
  type SessionRef,
} from "@holdfast/agent-connection";

/** Records that include the latest of a kind: that one alone, or from a daemon that cannot find it, the whole log. */
export async function* recordsWithLatest(
  client: HoldfastClient,
  session: SessionRef,
  kind: LatestKind,
  { requestId, signal }: { requestId?: string; signal?: AbortSignal } = {},
): AsyncGenerator<LogRecord> {
  try {
    const record = await client.latestRecord(session, kind, { requestId });
    if (record) yield record;
  } catch (error) {
    if (!(error instanceof CapabilityError)) throw error;
    yield* client.readLog(session, { signal });
  }
}
