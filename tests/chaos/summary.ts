import type { Evidence } from "./evidence.js";

/** How much a run did, as lines of counts. */
export function summarize({ sessions, kills, feed }: Evidence): string[] {
  const events = sessions.flatMap(({ log }) => log.map(({ event }) => event));
  const notes = sessions.flatMap((session) => session.notes);
  const requests = notes.flatMap((note) => (note.type === "asked" ? [note.request] : []));
  const promptIds = requests.flatMap((request) => (request.type === "prompt" ? [request.id] : []));
  const endings = (eventType: string): string[] =>
    events.flatMap(({ type, outcome }) => {
      if (type !== eventType || !outcome) return [];
      if (outcome.status !== "failed") return outcome.status;
      return outcome.mayHaveBeenDelivered ? "cut short" : "not delivered";
    });
  const counts = {
    kills: tally(kills.map(({ kind }) => kind)),
    requests: tally(requests.map(({ type }) => type)),
    "prompts sent again": promptIds.length - new Set(promptIds).size,
    turns: tally(endings("turn_ended")),
    "steering messages": tally(endings("steer_ended")),
    updates: events.flatMap(({ updates }) => updates ?? []).length,
    permissions: events.filter(({ type }) => type === "permission_requested").length,
    "agent starts": sessions.flatMap(({ agent }) => agent).filter(({ type }) => type === "start").length,
    "changes of state": tally(events.flatMap(({ state }) => state ?? [])),
    "events in the feed": feed.length,
    errors: tally(notes.flatMap((note) => (note.type === "failed" || note.type === "gave_up" ? [note.code] : []))),
  };
  return Object.entries(counts).map(([name, count]) => `${name.padEnd(20)}${count}`);
}

function tally(names: string[]): string {
  const parts = [...new Set(names)].sort().map((name) => `${names.filter((it) => it === name).length} ${name}`);
  return parts.length === 0 ? "0" : `${names.length}: ${parts.join(", ")}`;
}
