// The judge of a run. It imports nothing of the product, and believes a log only where the agents and clients agree.
import { isDeepStrictEqual } from "node:util";
import {
  type Evidence,
  type FeedLine,
  type Kill,
  type LogLine,
  type Request,
  type SessionEvidence,
  VICTIM_KINDS,
} from "./evidence.js";

/** What a kill, or a killed client's last command, can make the daemon answer. */
const EXPECTED_FAILURES = [
  "agent_start_failed",
  "environment_required",
  "no_running_turn",
  "session_blocked",
  "session_busy",
  "session_lost",
  "session_replaced",
  "session_restarted",
  "steering_failed",
  "steering_too_late",
];
/** The SDK gives up on a daemon that is killed again and again as it starts, or that a slow machine holds up. */
const EXPECTED_SURRENDERS = ["daemon_start_failed", "daemon_start_timeout"];

/** One sending of a request, with all that came of it. It has no `end` if its client was killed or gave up. */
interface Ask {
  request: Request;
  atMs: number;
  said: string;
  end?: { atMs: number } & ({ type: "done" } | { type: "failed"; code: string; mayHaveBeenDelivered: boolean });
}

/** One prompt, as each witness tells it. */
interface Story {
  id: string;
  reply: string;
  asks: Ask[];
  receipts: Receipt[];
  lines: LogLine[];
  outcome: LogLine["event"]["outcome"];
}

interface Receipt {
  text: string;
  pid: number;
  agentSessionId: string | undefined;
}

interface Case extends SessionEvidence {
  asks: Ask[];
  receipts: Receipt[];
  stories: Story[];
  kills: Kill[];
}

export interface Violation {
  check: string;
  detail: string;
}

const SESSION_CHECKS: Record<string, (session: Case) => Iterable<string>> = {
  *"no prompt runs twice"({ stories, receipts }) {
    for (const { id, receipts, lines } of stories) {
      if (receipts.length > 1) yield `${id} reached an agent ${receipts.length} times`;
      if (ofType(lines, "turn_started").length > 1) yield `${id} started more than once in the log`;
    }
    const explained = new Set(stories.flatMap((story) => story.receipts));
    for (const receipt of receipts) if (!explained.has(receipt)) yield `nobody sent ${receipt.text}`;
  },

  *"not delivered means not delivered"({ stories }) {
    for (const { id, asks, receipts, lines, outcome } of stories) {
      const denied =
        ofType(lines, "turn_started").length === 0 ||
        outcome?.status === "cancelled" ||
        outcome?.mayHaveBeenDelivered === false ||
        asks.some(({ end }) => end?.type === "failed" && !end.mayHaveBeenDelivered);
      if (denied && receipts.length > 0) yield `${id} reached an agent`;
    }
  },

  *"a steering message arrives at most once, as its sender was told"({ asks, agent, log }) {
    const texts = agent.flatMap(({ message }) =>
      message?.method === "_session/steering" ? [message.params?.prompt?.[0]?.text] : [],
    );
    for (const { request, end } of asks) {
      if (request.type !== "steer") continue;
      const { id, text } = request;
      const receipts = texts.filter((each) => each === text).length;
      const lines = log.filter(({ event }) => event.steerId === id);
      const [sent, ended] = [ofType(lines, "steer_sent").length, ofType(lines, "steer_ended").length];
      const outcome = lines.at(-1)?.event.outcome;
      if (sent > 1 || ended !== sent || receipts > sent)
        yield `${id} was sent ${sent} times, ended ${ended} times, and reached an agent ${receipts} times`;
      if (outcome?.status === "injected" && receipts === 0) yield `${id} was injected, and no agent saw it`;
      if (end && (end.type === "done") !== (outcome?.status === "injected"))
        yield `${id} was shown as ${end.type}, and the log has ${outcome?.status ?? "nothing"}`;
      // An agent whose turn has ended reads the message, and hands it back.
      if (end?.type === "failed" && !end.mayHaveBeenDelivered && end.code !== "steering_too_late" && receipts > 0)
        yield `${id} was refused, and reached an agent`;
    }
  },

  *"a completed turn is whole"({ stories }) {
    for (const { id, reply, receipts, lines, outcome } of stories) {
      const ends = ofType(lines, "turn_ended").length;
      const text = textOf(lines);
      if (lines.length > 0 && ends !== 1) yield `${id} ended ${ends} times`;
      if (outcome?.status === "completed" && receipts.length === 0) yield `${id} completed, and no agent saw it`;
      if (outcome?.status === "completed" ? text !== reply : !reply.startsWith(text)) {
        yield `${id} has "${text}" in the log, and its reply is "${reply}"`;
      }
    }
  },

  *"nothing shown is lost or repeated"({ stories, notes, log }) {
    const followed = unbatched(notes.flatMap((note) => (note.type === "followed" ? [note.line] : [])));
    const logged = unbatched(log);
    const longer = followed.length > logged.length ? followed : logged;
    const at = longer.findIndex((_, index) => !isDeepStrictEqual(followed[index], logged[index]));
    if (at >= 0)
      yield `the follower saw ${JSON.stringify(followed[at])} where the log has ${JSON.stringify(logged[at])}`;

    const ids = new Set<string | undefined>(stories.map(({ id }) => id));
    const stray = textOf(log.filter(({ correlationId }) => !ids.has(correlationId)));
    if (stray !== "") yield `the log has "${stray}" outside any turn`;

    for (const { id, asks, lines, outcome } of stories) {
      const text = textOf(lines);
      for (const { said, end } of asks) {
        if (end ? said !== text : !text.startsWith(said)) yield `${id} showed "${said}", and the log has "${text}"`;
        if (end && (end.type === "done") !== (outcome?.status === "completed")) {
          yield `${id} was shown as ${end.type}, and the log has ${outcome?.status ?? "no end"}`;
        }
      }
    }
  },

  *"no agent is started unasked"({ asks, log, agent }) {
    const unused = new Set(asks);
    let candidates: Ask[] = [];
    let state: string | undefined = "new";
    for (const { event, at } of log) {
      if (event.type === "conversation_replaced" && !candidates.some(isFresh)) yield `it was replaced unasked at ${at}`;
      if (event.type !== "state_changed") continue;
      const from: string | undefined = state;
      state = event.state;
      const wanted = requestBehind(from, state, event.failure !== undefined);
      if (!wanted) continue;
      const atMs = Date.parse(at);
      candidates = [...unused].filter((ask) => ask.request.type === wanted && ask.atMs <= atMs && atMs <= endOf(ask));
      // An ask explains one change. Those that stay open for longer are saved for later ones.
      const [ask] = candidates.sort((a, b) => endOf(a) - endOf(b));
      if (ask) unused.delete(ask);
      else yield `it went from ${from} to ${state} at ${at}, with no ${wanted} under way`;
    }
    const started = agent.filter(({ type }) => type === "start").length;
    const logged = log.filter(({ event }) => event.state === "starting").length;
    if (started > logged) yield `its agent started ${started} times, and the log has ${logged} starts`;
  },

  *"no agent is replaced unasked"({ stories, log }) {
    const receiptOf = new Map<string | undefined, Receipt | undefined>(stories.map((it) => [it.id, it.receipts[0]]));
    let known: Partial<Receipt> = {};
    for (const { event, correlationId } of log) {
      if (event.state === "starting") known = { agentSessionId: known.agentSessionId };
      if (event.type === "conversation_replaced") known = {};
      const receipt = event.type === "turn_started" && receiptOf.get(correlationId);
      if (!receipt) continue;
      for (const field of ["pid", "agentSessionId"] as const) {
        if ((known[field] ?? receipt[field]) !== receipt[field]) yield `${correlationId} went to another ${field}`;
      }
      known = receipt;
    }
  },

  *"no session is lost without a kill of its own"({ log, kills }) {
    let startedAtMs = 0;
    for (const { event, at } of ofType(log, "state_changed")) {
      const atMs = Date.parse(at);
      if (event.state === "starting") startedAtMs = atMs;
      // A restart that fails before it could do harm goes back to `lost` or `blocked`, with another code.
      const isNews = event.failure === undefined || event.failure.code === `session_${event.state}`;
      if (!isNews || (event.state !== "lost" && event.state !== "blocked")) continue;
      if (!kills.some((kill) => startedAtMs <= kill.atMs && kill.atMs <= atMs)) {
        yield `it was ${event.state} at ${at}: ${event.failure?.detail}`;
      }
    }
  },

  *"every error has its reason"({ notes }) {
    for (const note of notes) {
      if (note.type === "failed" && !EXPECTED_FAILURES.includes(note.code)) yield `a request failed with ${note.code}`;
      if (note.type === "gave_up" && !EXPECTED_SURRENDERS.includes(note.code)) yield `the SDK threw ${note.code}`;
    }
  },
};

/** Everything in the evidence that breaks a promise, or that makes the run prove too little. */
export function check(evidence: Evidence): Violation[] {
  const violations: Violation[] = [];
  const add = (check: string, detail: string): void => void violations.push({ check, detail });
  for (const session of evidence.sessions) {
    const facts = caseOf(session, evidence.kills);
    for (const [name, find] of Object.entries(SESSION_CHECKS)) {
      for (const detail of find(facts)) add(name, `${session.name}: ${detail}`);
    }
  }
  for (const detail of feedFaults(evidence)) add("the feed agrees with the logs", detail);
  for (const commandLine of evidence.leftovers) add("no process is left", commandLine);
  for (const detail of shortfalls(evidence)) add("enough work got done", detail);
  return violations;
}

function* feedFaults({ sessions, feed }: Evidence): Iterable<string> {
  if (new Set(feed.map(({ cursor }) => cursor)).size < feed.length) yield "a cursor came twice";
  for (const { type, session } of feed) if (!session) yield `the follower got a ${type}`;
  for (const { name, log } of sessions) {
    const own = feed.filter(({ session }) => session?.name === name);
    const logged = ["session_opened 0", ...loggedMilestones(log)];
    const seen = own.flatMap(({ type, logCursor, promptId, requestId, state, outcome }: FeedLine) =>
      type === "status_changed" || (type === "state_changed" && isLive(state))
        ? []
        : words(type, logCursor?.sequence, promptId, type === "state_changed" ? state : (requestId ?? outcome?.status)),
    );
    const at = (seen.length > logged.length ? seen : logged).findIndex((_, index) => seen[index] !== logged[index]);
    if (at >= 0) yield `${name}: the feed has ${seen[at] ?? "nothing"} where the log has ${logged[at] ?? "nothing"}`;

    let state: string | undefined;
    for (const event of own) {
      state = event.state ?? state;
      if (event.type === "turn_started" && state !== "busy") yield `${name}: a turn started while it was ${state}`;
    }
  }
}

/** The log does not tell `idle` from `busy`, so those two are left out. */
function* loggedMilestones(log: LogLine[]): Iterable<string> {
  const questions = new Set<string | undefined>();
  let state: string | undefined = "new";
  for (const { cursor, correlationId, event } of log) {
    const milestone = (type: string, detail?: string): string => words(type, cursor.sequence, correlationId, detail);
    if (event.type === "turn_started" || event.type === "turn_ended")
      yield milestone(event.type, event.outcome?.status);
    else if (event.type === "state_changed") {
      if (!isLive(event.state) && (event.state !== state || event.failure)) yield milestone(event.type, event.state);
      state = event.state;
    } else if (event.type === "permission_requested" && event.open) {
      questions.add(event.request?.requestId);
      yield milestone("question_opened", event.request?.requestId);
    } else if (event.type === "permission_resolved" && questions.has(event.requestId))
      yield milestone("question_answered", event.requestId);
  }
}

function isLive(state: string | undefined): boolean {
  return state === "idle" || state === "busy";
}

function words(...parts: (string | number | undefined)[]): string {
  return parts.filter((part) => part !== undefined).join(" ");
}

function* shortfalls({ sessions, kills }: Evidence): Iterable<string> {
  let turns = 0;
  for (const { name, log } of sessions) {
    const completed = log.filter(({ event }) => event.outcome?.status === "completed").length;
    if (completed === 0) yield `${name} completed no turn`;
    turns += completed;
  }
  if (turns < kills.length) yield `${turns} turns completed under ${kills.length} kills`;
  for (const kind of VICTIM_KINDS) if (!kills.some((kill) => kill.kind === kind)) yield `no ${kind} was killed`;
}

/** The request that alone may cause this change of state, if it takes one. */
function requestBehind(from: string | undefined, to: string | undefined, failed: boolean): Request["type"] | undefined {
  if (to === "starting") return from === "new" || from === "parked" ? "prompt" : "restart";
  return (to === "parked" || to === "new") && !failed ? "park" : undefined;
}

function isFresh({ request }: Ask): boolean {
  return request.type === "restart" && request.fresh;
}

/** A request that got no answer may still arrive at any time. */
function endOf({ end }: Ask): number {
  return end?.atMs ?? Number.MAX_SAFE_INTEGER;
}

function caseOf(session: SessionEvidence, kills: Kill[]): Case {
  const asks = new Map<number, Ask>();
  for (const note of session.notes) {
    if (note.type === "asked") asks.set(note.ask, { request: note.request, atMs: note.atMs, said: "" });
    else if (note.type === "said") (asks.get(note.ask) as Ask).said += note.text;
    else if (note.type === "done" || note.type === "failed") (asks.get(note.ask) as Ask).end = note;
  }
  const receipts = session.agent.flatMap(({ pid, message }): Receipt[] => {
    if (message?.method !== "session/prompt") return [];
    const text = (message.params?.prompt ?? []).map((block) => block.text).join("");
    return [{ text, pid, agentSessionId: message.params?.sessionId }];
  });
  const stories = new Map<string, Story>();
  for (const ask of asks.values()) {
    if (ask.request.type !== "prompt") continue;
    const { id, text, reply } = ask.request;
    const lines = session.log.filter(({ correlationId }) => correlationId === id);
    stories.set(id, {
      id,
      reply,
      lines,
      asks: [...(stories.get(id)?.asks ?? []), ask],
      receipts: receipts.filter((receipt) => receipt.text === text),
      outcome: ofType(lines, "turn_ended")[0]?.event.outcome,
    });
  }
  const ownKills = kills.filter((kill) => kill.session === session.name);
  return { ...session, asks: [...asks.values()], receipts, stories: [...stories.values()], kills: ownKills };
}

function ofType(lines: LogLine[], type: string): LogLine[] {
  return lines.filter(({ event }) => event.type === type);
}

function textOf(lines: LogLine[]): string {
  return lines
    .flatMap(({ event }) => event.updates ?? [])
    .map(({ content }) => (content as { text?: string } | undefined)?.text ?? "")
    .join("");
}

/** One entry for each sequence number, since two readers may get the same updates in different batches. */
function unbatched(lines: LogLine[]): unknown[] {
  return lines.flatMap(({ cursor: { generation, sequence }, correlationId, event }) =>
    (event.updates ?? [event]).map((item, index, all) => [
      generation,
      sequence - all.length + 1 + index,
      correlationId,
      item,
    ]),
  );
}
