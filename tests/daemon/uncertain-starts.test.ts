import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { ended, methodsOf, reconnect, setUp, setUpLive, textOf } from "./wire.js";

const prompt = (route, message) => ({ type: "prompt_and_wait", ...route, message });

function guardsOf(daemon) {
  const database = new DatabaseSync(join(daemon.home, "store.sqlite"), { readOnly: true });
  const guards = database.prepare("SELECT json ->> 'kind' AS kind FROM guards").all();
  database.close();
  return guards.map(({ kind }) => kind);
}

const FAILURES = {
  "not found": [{ error: { code: -32002 } }],
  "an internal error": [{ error: { code: -32603 } }],
  "a malformed result": [{ result: "fine" }],
  "an exit": [{ exit: 0 }],
};
const RESTORE_FAILURES = {
  ...FAILURES,
  "a demand for a login": [{ error: { code: -32000 } }],
  "another session's id": [{ result: { sessionId: "other" } }],
  "another session's history": [{ update: { sessionUpdate: "agent_message_chunk" }, sessionId: "other" }],
};

async function expectBlocked({ wire, agent, daemon, route }, guard) {
  const starts = agent.starts();
  await ended(starts.at(-1));
  await daemon.kill();
  const next = await reconnect(daemon, route);
  expect(await next.refusal(prompt(route, "later"))).toBe("session_blocked");
  expect(await next.refusal({ type: "park_session", ...route })).toBe("session_blocked");
  expect([(await next.status(route)).state, guardsOf(daemon), agent.starts()]).toEqual(["blocked", [guard], starts]);
  expect(textOf(wire.events)).not.toContain("unseen");
  return next;
}

const RESTORES = ["load", "resume"].flatMap((method) =>
  Object.keys(RESTORE_FAILURES).map((failure) => [method, failure]),
);

test.for(RESTORES)(
  "a %s that meets %s blocks the session, and only a restart lifts that",
  async ([method, failure]) => {
    const cast = await setUpLive({ agent: { capabilities: [method] } });
    const { wire, agent, route } = cast;
    await wire.call({ type: "park_session", ...route });
    agent.configure({ capabilities: [method], [method]: [{ say: "unseen" }, ...RESTORE_FAILURES[failure]] });
    const { errorInfo } = await wire.request(prompt(route, "met it"));
    expect(errorInfo).toMatchObject({ code: "session_blocked", mayHaveBeenDelivered: false });

    const next = await expectBlocked(cast, "restoring");
    agent.configure({ capabilities: [method] });
    expect(await next.call({ type: "restart_session", ...route })).toMatchObject({ state: "idle", failure: null });
    await next.call(prompt(route, "NEW"));
    expect([agent.prompts(), guardsOf(cast.daemon)]).toEqual([["OLD", "NEW"], []]);
    expect(methodsOf(agent).filter((name) => name === "session/new")).toHaveLength(1);
  },
);

test.for([...Object.keys(FAILURES), "a result with no id"])(
  "a session/new that meets %s blocks the session",
  async (failure) => {
    const cast = await setUp({
      agent: { newSession: [{ say: "unseen" }, ...(FAILURES[failure] ?? [{ result: {} }])] },
    });
    const { wire, agent } = cast;
    const { route } = await wire.open({ agent });
    expect(await wire.refusal(prompt(route, "met it"))).toBe("session_blocked");

    const next = await expectBlocked({ ...cast, route }, "creating");
    agent.configure({});
    expect(await next.refusal({ type: "restart_session", ...route })).toBe("cannot_restore");
    await next.call({ type: "restart_session", ...route, fresh: true });
    await next.call(prompt(route, "NEW"));
    expect(agent.prompts()).toEqual(["NEW"]);
  },
);

test("a restore that times out blocks the session, and its late reply lifts nothing", async () => {
  const habits = { capabilities: ["resume"], ignores: ["EOF", "SIGTERM"] };
  const cast = await setUpLive({ agent: habits }, { name: "slow" });
  const { wire, agent, route } = cast;
  agent.configure({ ...habits, resume: [{ gate: "late" }, { respond: true }, { say: "unseen" }, { gate: "replied" }] });
  await wire.call({ type: "park_session", ...route });
  const refusal = wire.refusal(prompt(route, "met it"));
  await agent.reached("late");

  // The next daemon gives the restore its time anew, by the new setting.
  await wire.call({ type: "open_session", name: "slow", cwd: "/", startTimeoutMs: 1 });
  refusal.catch(() => {});
  await cast.daemon.kill();
  const next = await reconnect(cast.daemon, route);
  await next.call({ type: "wait_for_idle", ...route });
  agent.open("late");
  await expectBlocked({ ...cast, wire: next }, "restoring");
  expect(agent.prompts()).toEqual(["OLD"]);
});

test("the guard is on disk when the agent gets the request, and nobody sees the session until it is bound", async () => {
  const { wire, agent, daemon } = await setUp({
    agent: { capabilities: ["load"], newSession: [{ say: "early " }, { gate: "new" }] },
  });
  const { route } = await wire.open({ agent });
  const first = wire.call(prompt(route, "OLD"));
  await agent.reached("new");
  await expect.poll(async () => (await wire.status(route)).state).toBe("starting");
  expect([guardsOf(daemon), (await wire.log(route)).map(({ event }) => event.state)]).toEqual([
    ["creating"],
    ["starting"],
  ]);
  agent.open("new");
  await first;
  expect([guardsOf(daemon), textOf(wire.events)]).toEqual([[], "early OLD"]);

  agent.configure({ capabilities: ["load"], load: [{ gate: "load" }] });
  await wire.call({ type: "park_session", ...route });
  await wire.call({ type: "prompt", ...route, message: "waits" });
  await agent.reached("load");
  expect([guardsOf(daemon), agent.prompts()]).toEqual([["restoring"], ["OLD"]]);
});

test.for([
  ["exits", [{ exit: 1 }], "agent_start_failed"],
  ["fails", [{ error: { code: -32603 } }], "agent_start_failed"],
  ["speaks another version", [{ result: { protocolVersion: 2 } }], "agent_start_failed"],
  ["no longer offers a restore", [{ result: { protocolVersion: 1 } }], "cannot_restore"],
])("an agent that %s at initialize created nothing, so a parked session stays parked", async ([, initialize, code]) => {
  const { wire, agent, daemon, route } = await setUpLive({ agent: { capabilities: ["resume"] } });
  await wire.call({ type: "park_session", ...route });
  agent.configure({ initialize });
  expect(await wire.refusal(prompt(route, "met it"))).toBe(code);
  expect([(await wire.status(route)).state, guardsOf(daemon)]).toEqual(["parked", []]);
  agent.configure({ capabilities: ["resume"] });
  await wire.call(prompt(route, "NEW"));
  expect(agent.prompts()).toEqual(["OLD", "NEW"]);
});
