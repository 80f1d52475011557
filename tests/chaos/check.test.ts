import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { check } from "./check.js";

const chunk = (text) => ({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });

/** A sound run: a turn, a killed agent, a restart, a turn, a park, a restore with its turn, and two more turns. */
function soundRun() {
  const session = { name: "s", notes: [], agent: [], log: [] };
  const kills = [];
  let atMs = 0;
  let sequence = 0;
  let pid = 0;
  const note = (fields) => session.notes.push({ ...fields, atMs: ++atMs });
  const log = (event, correlationId = undefined) => {
    sequence += event.updates?.length ?? 1;
    const at = new Date(++atMs).toISOString();
    session.log.push({ cursor: { generation: "g", sequence }, at, correlationId, event });
  };
  const ask = (request, happen, end = { type: "done" }) => {
    const number = session.notes.length;
    note({ type: "asked", ask: number, request });
    happen(number);
    note({ ...end, ask: number });
  };
  const start = () => {
    log({ type: "state_changed", state: "starting" });
    session.agent.push({ type: "start", pid: ++pid });
    log({ type: "state_changed", state: "idle" });
  };
  const prompt = (id) => ({ type: "prompt", id, text: `do ${id}`, answer: "allow", reply: "xy" });
  const turn = (id, before = () => {}) =>
    ask(prompt(id), (number) => {
      before();
      log({ type: "turn_started" }, id);
      const params = { sessionId: "memory", prompt: [{ text: `do ${id}` }] };
      session.agent.push({ type: "received", pid, message: { method: "session/prompt", params } });
      log({ type: "acp_updates", updates: [chunk("x"), chunk("y")] }, id);
      note({ type: "said", ask: number, text: "xy" });
      log({ type: "turn_ended", outcome: { status: "completed" } }, id);
    });

  turn("a", start);
  for (const kind of ["daemon", "client", "holder", "agent"]) {
    kills.push({ kind, pid, atMs: ++atMs, session: kind === "holder" || kind === "agent" ? "s" : undefined });
  }
  log({ type: "state_changed", state: "lost", failure: { code: "session_lost", detail: "Killed." } });
  ask(prompt("refused"), () => {}, { type: "failed", code: "session_lost", mayHaveBeenDelivered: false });
  ask({ type: "restart", fresh: false }, start);
  turn("b");
  ask({ type: "park" }, () => log({ type: "state_changed", state: "parked" }));
  turn("c", start);
  turn("d");
  turn("e");
  return { session, kills, leftovers: [] };
}

function feedOf(log) {
  const events = log.flatMap(({ cursor, correlationId, event: { type, state, outcome } }) =>
    ["state_changed", "turn_started", "turn_ended"].includes(type)
      ? { type, logCursor: cursor, promptId: correlationId, state: state === "idle" ? "busy" : state, outcome }
      : [],
  );
  const opened = { type: "session_opened", state: "new", logCursor: { sequence: 0 } };
  return [opened, ...events].map((event, index) => ({ ...event, cursor: `${index}`, session: { name: "s" } }));
}

/** Spoils the run, lets a faithful follower read the log, spoils what that saw, and names the checks that fail. */
function brokenChecks(spoil, spoilFollowed = () => {}, spoilFeed = () => {}) {
  const run = soundRun();
  spoil(run);
  const followed = structuredClone(run.session.log);
  spoilFollowed(followed);
  run.session.notes.push(...followed.map((line) => ({ type: "followed", line, atMs: 0 })));
  const feed = feedOf(run.session.log);
  spoilFeed(feed);
  return [...new Set(check({ ...run, feed, sessions: [run.session] }).map((violation) => violation.check))];
}

const receiptOf = ({ agent }, id) => agent.find(({ message }) => message?.params.prompt[0].text === `do ${id}`);
const lineOf = ({ log }, id, type) => log.find((line) => line.correlationId === id && line.event.type === type);
const askOf = ({ notes }, type) => notes.find(({ request }) => request?.type === type);
const noteOf = ({ notes }, type) => notes.find((note) => note.type === type);
const remove = (list, item) => list.splice(list.indexOf(item), 1);
const hasUpdates = ({ event }) => event.updates;
const append = ({ log }, event, correlationId = undefined) =>
  log.push({ ...log.at(-1), cursor: { generation: "g", sequence: 1000 }, correlationId, event });
const receive = ({ agent }, text) =>
  agent.push({ type: "received", pid: 3, message: { method: "session/prompt", params: { prompt: [{ text }] } } });

test("a sound run passes, however its updates were batched", () => {
  const split = (followed) => {
    const batch = followed.find(hasUpdates);
    const cursor = { ...batch.cursor, sequence: batch.cursor.sequence - 1 };
    const event = { type: "acp_updates", updates: [batch.event.updates.shift()] };
    followed.splice(followed.indexOf(batch), 0, { ...batch, cursor, event });
  };
  expect(brokenChecks(() => {})).toEqual([]);
  expect(brokenChecks(() => {}, split)).toEqual([]);
});

const FAULTS = {
  "no prompt runs twice": {
    "an agent gets a prompt again": ({ session }) => receive(session, "do a"),
    "an agent gets a prompt that nobody sent": ({ session }) => receive(session, "do something"),
    "a turn starts twice": ({ session }) => append(session, { type: "turn_started" }, "e"),
  },
  "not delivered means not delivered": {
    "a refused prompt reaches an agent": ({ session }) => receive(session, "do refused"),
    "the log denies a delivery": ({ session }) => {
      lineOf(session, "a", "turn_ended").event.outcome.mayHaveBeenDelivered = false;
    },
  },
  "a completed turn is whole": {
    "a turn lacks its last update": ({ session }) => {
      lineOf(session, "a", "acp_updates").event.updates.pop();
      noteOf(session, "said").text = "x";
    },
    "a turn ends twice": ({ session }) => append(session, lineOf(session, "e", "turn_ended").event, "e"),
    "a turn completes without an agent": ({ session }) => remove(session.agent, receiptOf(session, "a")),
  },
  "nothing shown is lost or repeated": {
    "a turn shows an update twice": ({ session }) => Object.assign(noteOf(session, "said"), { text: "xxy" }),
    "a turn skips its last update": ({ session }) => Object.assign(noteOf(session, "said"), { text: "x" }),
    "a completed turn is shown as failed": ({ session }) =>
      Object.assign(noteOf(session, "done"), { type: "failed", code: "session_lost", mayHaveBeenDelivered: true }),
    "a replay leaks into the log": ({ session }) => append(session, { type: "acp_updates", updates: [chunk("x")] }),
  },
  "no agent is started unasked": {
    "a lost session starts for a prompt": ({ session }) => {
      askOf(session, "restart").request = { type: "park" };
    },
    "a start comes before its restart": ({ session }) => Object.assign(askOf(session, "restart"), { atMs: 1000 }),
    "a session is parked": ({ session }) => {
      askOf(session, "park").request = { type: "restart", fresh: false };
    },
    "a restore turns out fresh": ({ session }) => append(session, { type: "conversation_replaced" }),
    "a start is not in the log": ({ session }) => session.agent.push({ type: "start", pid: 9 }),
  },
  "no agent is replaced unasked": {
    "another process takes a turn": ({ session }) => Object.assign(receiptOf(session, "d"), { pid: 9 }),
    "a restore gives another session": ({ session }) => {
      receiptOf(session, "b").message.params.sessionId = "empty";
    },
  },
  "no session is lost without a kill of its own": {
    "the kills were another session's": ({ kills }) => kills.map((kill) => Object.assign(kill, { session: "other" })),
    "the kills were an earlier agent's": ({ session }) =>
      append(session, { type: "state_changed", state: "blocked", failure: { code: "session_blocked" } }),
  },
  "every error has its reason": {
    "the daemon fails": ({ session }) => Object.assign(noteOf(session, "failed"), { code: "internal_error" }),
    "the SDK fails": ({ session }) => session.notes.push({ type: "gave_up", code: "updates_dropped" }),
  },
  "no process is left": {
    "a holder stays": ({ leftovers }) => leftovers.push("node holder.cjs"),
  },
  "enough work got done": {
    "kills outnumber turns": ({ kills }) => kills.push(...kills),
    "no daemon was killed": ({ kills }) => kills.shift(),
    "a session did nothing": ({ session }) => Object.assign(session, { notes: [], agent: [], log: [] }),
  },
};

for (const [name, faults] of Object.entries(FAULTS)) {
  test.for(Object.keys(faults))(`"${name}" alone fails when %s`, (fault) => {
    expect(brokenChecks(faults[fault])).toEqual([name]);
  });
}

test.for([
  ["misses an event", (followed) => followed.splice(3, 1)],
  ["misses the end", (followed) => followed.pop()],
  ["sees an event twice", (followed) => followed.splice(3, 0, followed[3])],
  ["sees what the log has lost", (followed) => append({ log: followed }, { type: "turn_started" })],
])("a follower that %s is caught", ([, spoil]) => {
  expect(brokenChecks(() => {}, spoil)).toEqual(["nothing shown is lost or repeated"]);
});

test.for([
  ["misses an event", (feed) => feed.splice(3, 1)],
  ["misses the end", (feed) => feed.pop()],
  ["repeats an event", (feed) => feed.splice(2, 0, feed[2])],
  ["swaps two events", (feed) => feed.splice(3, 2, feed[4], feed[3])],
  ["has another outcome", (feed) => Object.assign(feed[4], { outcome: { status: "failed" } })],
  ["never says busy", (feed) => feed.splice(2, 1)],
  ["is reset", (feed) => feed.push({ type: "reset", cursor: "reset" })],
])("a feed that %s is caught", ([, spoil]) => {
  expect(brokenChecks(() => {}, undefined, spoil)).toEqual(["the feed agrees with the logs"]);
});

test("the checker shares no code with the product", () => {
  const imports = ["check.ts", "evidence.ts"].flatMap((file) =>
    [...readFileSync(new URL(file, import.meta.url), "utf8").matchAll(/ from "(.+)";/g)].map(([, name]) => name),
  );
  expect(imports).toEqual(["node:util", "./evidence.js"]);
});

test.for([
  [1, "injected", "done", true],
  [2, "injected", "done", false],
  [0, "injected", "done", false],
  [1, "failed", "done", false],
  [1, undefined, undefined, false],
])("a steering message with %i receipts, logged as %s and shown as %s", ([receipts, status, shown, isSound]) => {
  const broken = brokenChecks(({ session }) => {
    session.notes.push({ type: "asked", ask: 999, request: { type: "steer", id: "m", text: "left" }, atMs: 0 });
    if (shown) session.notes.push({ type: shown, ask: 999, atMs: 0 });
    const message = { method: "_session/steering", params: { prompt: [{ text: "left" }] } };
    session.agent.push(...Array(receipts).fill({ type: "received", pid: 1, message }));
    append(session, { type: "steer_sent", steerId: "m" });
    if (status) append(session, { type: "steer_ended", steerId: "m", outcome: { status } });
  });
  expect(broken).toEqual(isSound ? [] : ["a steering message arrives at most once, as its sender was told"]);
});
