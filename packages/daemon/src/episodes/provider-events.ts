/** Turns the events of providers' hooks into external sessions' episodes. Any event may be the first, or come twice. */
import type { ProviderEvent, ProviderReceipt } from "@holdfast/protocol";
import type { Host } from "../commands/handler.js";
import { episodeOf } from "../decisions/episode.js";
import type { Registry } from "../sessions/registry.js";
import type { Session } from "../sessions/session.js";
import { COMPACTION_NOTE } from "./digest.js";
import { type GitReading, readGit } from "./git.js";
import { findHostedSession, wasHosted } from "./hosted-session.js";

/** Keeps events' keys apart from commands' ids in the journal: no client's id is empty. */
const EVENTS = "";
const NAME_ID_CHARS = 8;

type Outcome = [ProviderReceipt["effect"], Session | undefined];

export async function recordProviderEvent(host: Host, event: ProviderEvent): Promise<ProviderReceipt> {
  const reading = event.kind === "pre_compaction" ? await readGit(event.cwd) : { git: null };
  return host.committer.submit(() => {
    const [effect, session] = take(host, event, reading);
    const record = session?.model.record;
    const about = record ? { activeSessionId: record.id, name: record.name, episode: episodeOf(record) } : null;
    return { type: "provider.event.recorded", kind: event.kind, effect, session: about };
  });
}

function take(host: Host, event: ProviderEvent, reading: GitReading): Outcome {
  const { registry, store } = host;
  const { origin, kind } = event;
  const latest = registry
    .all()
    .findLast(
      ({ model: { record } }) =>
        record.external?.provider === origin.provider && record.external.sessionId === origin.sessionId,
    );
  const isOpen = latest?.model.record.phase.state === "external";
  // The ends of a session that is resumed can look alike, so an open episode always takes one.
  const endsIt = kind === "end" && isOpen;
  const hosted = findHostedSession(host, event);
  if (hosted && !endsIt) return ["hosted", hosted];
  // An agent's last hooks can outlive it.
  const isLate = kind === "end" || event.turn?.outcome !== undefined;
  if (isLate && !isOpen && wasHosted(host, event)) return ["hosted", undefined];

  const key = JSON.stringify([origin.provider, origin.sessionId, kind, event.key]);
  const isKnown = store.journal.find(EVENTS, key) !== undefined;
  const resumes = kind === "start" && event.reason === "resume" && !isOpen;
  const isNews = !latest || resumes || kind === "turn_end" || kind === "pre_compaction";
  if (!endsIt && (isKnown || !isNews)) return ["repeated", latest];
  if (!isKnown) store.journal.add(EVENTS, key, { fingerprint: "", result: null });

  const session = latest && !resumes ? latest : open(registry, event);
  switch (kind) {
    case "start":
      return ["opened", session];
    case "turn_end":
      session.apply({ type: "external_turn", turn: event.turn });
      return ["turn_recorded", session];
    case "pre_compaction": {
      const note = `${COMPACTION_NOTE}${event.reason ? ` (${event.reason})` : ""}`;
      session.apply({ type: "checkpoint", checkpoint: { note, cursor: session.head, ...reading } });
      return ["checkpointed", session];
    }
    case "end":
      session.apply({ type: "close", reason: "completed" });
      return ["closed", session];
  }
}

function open(registry: Registry, { origin: { provider, sessionId, transcriptPath }, cwd }: ProviderEvent): Session {
  const stem = `${provider}-${sessionId.replace(/[^\w-]/g, "").slice(0, NAME_ID_CHARS)}`;
  let name = stem;
  for (let number = 2; registry.named(name); number++) name = `${stem}.${number}`;
  const external = { provider, sessionId, transcriptPath };
  return registry.add({ name, cwd, agent: null, approve: "ask", startTimeoutMs: null, owner: null, external });
}
