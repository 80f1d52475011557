import { inspect } from "node:util";
import { agentScript, numberedText } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { all, chunkText, PROOF, rig, textOf } from "./rig.js";

test("100,000 updates arrive whole and in order, live and when read again", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ agent, require: PROOF });
  const turn = session.prompt(agentScript([{ stream: 100_000 }]));
  for (const updates of [await all(turn), await all(turn)]) {
    expect(updates.length).toBe(100_000);
    expect(updates.map(chunkText).join("") === numberedText(100_000)).toBe(true);
  }
  expect(await turn.result).toMatchObject({ stopReason: "end_turn", delivered: true, duplicate: false });
});

test("a reader that stalls past its backlog holds back nothing, and loses nothing", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ agent });
  const steps = [{ say: "go" }, { gate: "stalled" }, { stream: 150_000 }, { gate: "resumed" }, { say: "end" }];
  const turn = session.prompt(agentScript(steps));
  const slow = turn[Symbol.asyncIterator]();
  expect(chunkText((await slow.next()).value)).toBe("go");
  agent.open("stalled");
  const length = 2 + numberedText(150_000).length;
  let seen = 0;
  for await (const update of turn) {
    seen += chunkText(update).length;
    if (seen === length) break;
  }
  const rest = await textOf(
    { [Symbol.asyncIterator]: () => slow },
    (text) => text.length === 8 && agent.open("resumed"),
  );
  expect(rest === `${numberedText(150_000)}end`).toBe(true);
});

test("turns of several clients queue, and each gives only its own updates", async () => {
  const { client, newClient, agent } = await rig();
  const first = await client.open({ name: "shared", agent });
  const second = await (await newClient()).attach("shared");
  const turns = [first.prompt("a"), second.prompt("b"), first.prompt("c")];
  expect(await Promise.all(turns.map((turn) => textOf(turn)))).toEqual(["a", "b", "c"]);
  await expect(client.attach("missing")).rejects.toMatchObject({ code: "unknown_session" });
});

test("an id runs once, and gives the first turn to every caller", async () => {
  const { client, newClient, agent } = await rig();
  const text = agentScript([{ say: "one " }, { gate: "g" }, { say: "two" }]);
  const session = await client.open({ name: "s", agent });
  expect(await session.prompt(text, { id: "k" }).admission).toMatchObject({ duplicate: false });
  await agent.reached("g");
  const again = (await (await newClient()).attach("s")).prompt(text, { id: "k" });
  expect(await textOf(again, () => agent.open("g"))).toBe("one two");
  expect(await again.result).toMatchObject({ stopReason: "end_turn", duplicate: true });
  await expect(textOf(session.prompt("other", { id: "k" }))).rejects.toMatchObject({ code: "correlation_id_conflict" });
  expect(agent.prompts()).toEqual([text]);
});

test("a turn goes on across the daemon's SIGKILL with no gap or repeat", async () => {
  const { client, agent, daemon } = await rig();
  const session = await client.open({ agent, require: PROOF });
  const turn = session.prompt(agentScript([{ stream: 2000 }, { gate: "killed" }, { stream: 2000, from: 2000 }]));
  const text = await textOf(turn, async ({ length }) => {
    if (length !== 8) return;
    await daemon.kill();
    agent.open("killed");
  });
  expect(text).toBe(numberedText(4000));
  await daemon.kill();
  expect(await textOf(session.prompt("after"))).toBe("after");
  expect([agent.starts().length, agent.prompts().length]).toEqual([1, 2]);
});

test("a stopped daemon is not started again behind the operator's back", async () => {
  const { client, newClient, agent, daemon } = await rig();
  const turn = (await client.open({ agent })).prompt(agentScript([{ say: "x" }, { wait: "forever" }]));
  const failure = { code: "daemon_shutdown", mayHaveBeenDelivered: true };
  await expect(textOf(turn, () => daemon.kill("SIGTERM"))).rejects.toMatchObject(failure);
  await expect(newClient({ start: false })).rejects.toMatchObject({ code: "daemon_not_running" });
});

test("a signal cancels its own turn and no other", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ agent });
  const [stopRunning, stopQueued] = [new AbortController(), new AbortController()];
  const script = agentScript([{ gate: "g" }, { say: "still here" }, { wait: "cancel" }]);
  const running = session.prompt(script, { signal: stopRunning.signal });
  const queued = session.prompt("queued", { signal: stopQueued.signal });
  const unsent = session.prompt("unsent", { signal: AbortSignal.abort() });
  const last = session.prompt("last");
  await agent.reached("g");
  stopQueued.abort();
  for (const turn of [queued, unsent])
    expect(await turn.result).toMatchObject({ stopReason: "cancelled", delivered: false });
  agent.open("g");
  expect(await textOf(running, () => stopRunning.abort())).toBe("still here");
  expect(await running.result).toMatchObject({ stopReason: "cancelled", delivered: true });
  expect(await textOf(last)).toBe("last");
  expect(agent.prompts()).toEqual([script, "last"]);
});

test("onPermission answers, is not asked about the past, and cancels the turn if it throws", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ agent });
  const text = agentScript([{ permission: { title: "Run it" } }]);
  const asked: unknown[] = [];
  const onPermission = ({ toolCall }) => {
    asked.push(toolCall.title);
    return "allow" as const;
  };
  expect(await textOf(session.prompt(text, { id: "k", onPermission }))).toBe("allow");
  expect(await textOf(session.prompt(text, { id: "k", onPermission }))).toBe("allow");
  expect(await textOf(session.prompt(text, { approve: "none", onPermission }))).toBe("reject");
  expect(asked).toEqual(["Run it"]);

  const mistake = new Error("the app's own");
  await expect(session.prompt(text, { onPermission: () => Promise.reject(mistake) }).result).rejects.toBe(mistake);
  expect(await textOf(session.prompt("next"))).toBe("next");
});

test("a failure is typed, and its details are only in the events", async () => {
  const { client, agent } = await rig({ authMethods: [{ id: "oauth", name: "Log in" }] });
  const session = await client.open({ agent });
  const turn = session.prompt(agentScript([{ error: { code: -32000, message: "canary" } }]));
  const error = await textOf(turn).catch((error) => error);
  const authMethods = [{ id: "oauth", name: "Log in" }];
  expect(error).toMatchObject({ code: "authentication_required", mayHaveBeenDelivered: true, authMethods });
  expect(inspect(error, { showHidden: true })).not.toMatch(new RegExp(`canary|${session.activeSessionId}`));
  expect(JSON.stringify((await all(turn.events())).at(-1))).toContain("canary");
});

test("a lost session refuses prompts, and a fresh restart is not prompted unawares", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ agent });
  const fails = (text: string, code: string, mayHaveBeenDelivered: boolean) =>
    expect(session.prompt(text).result).rejects.toMatchObject({ code, mayHaveBeenDelivered });
  await fails(agentScript([{ exit: 1 }]), "session_lost", true);
  // Nobody awaits this one, which must not be an unhandled rejection.
  session.prompt("ignored");
  await fails("refused", "session_lost", false);
  await client.restartSession(session, { fresh: true });
  await fails("unaware", "session_replaced", false);
  expect(await textOf((await client.attach(session)).prompt("aware"))).toBe("aware");
});

test("disposing ends an owned session, and leaves any other running", async () => {
  const { client, newClient, agent } = await rig();
  await using other = await newClient();
  const owned = await other.open({ owned: true });
  const resident = await other.open({ name: "resident", agent });
  await expect(other.open({ name: "resident", owned: true })).rejects.toMatchObject({ code: "session_name_taken" });
  await owned.prompt("true").result;
  const turn = resident.prompt(agentScript([{ gate: "g" }]));
  await Promise.all([turn.admission, agent.reached("g")]);
  await other.dispose();
  await expect(turn.result).rejects.toMatchObject({ mayHaveBeenDelivered: true });
  expect(await client.listSessions()).toMatchObject([{ name: "resident", state: "busy" }]);
});

test("a log is followed from a cursor until the session closes, and is read after that", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ agent });
  const { cursor: after } = (await all(session.prompt("before").events())).at(-1) ?? {};
  await session.prompt("past").result;
  const followed = [];
  const said = [];
  for await (const record of client.readLog(session, { after, follow: true })) {
    followed.push(record);
    if (record.event.type === "acp_updates") said.push(...record.event.updates.map(chunkText));
    if (record.event.type !== "turn_ended") continue;
    if (said.length === 1) session.prompt("live");
    else await session.close();
  }
  expect(said).toEqual(["past", "live"]);
  expect(followed.at(-1)?.event).toMatchObject({ type: "state_changed", state: "closed" });
  expect(await all(client.readLog(session, { after, follow: true }))).toEqual(followed);
});

test("a signal ends the following of a quiet log", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ agent });
  await session.prompt("one").result;
  const stop = new AbortController();
  const types = [];
  for await (const { event } of client.readLog(session, { follow: true, signal: stop.signal })) {
    types.push(event.type);
    if (event.type === "turn_ended") setImmediate(() => stop.abort());
  }
  expect(types.at(-1)).toBe("turn_ended");
});

test("a signal that is already aborted never says that a known id was not delivered", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ agent });
  await session.prompt("once", { id: "k" }).result;
  const again = session.prompt("once", { id: "k", signal: AbortSignal.abort() });
  await expect(again.result).rejects.toMatchObject({ code: "aborted_before_lookup", mayHaveBeenDelivered: true });
  expect(agent.prompts()).toEqual(["once"]);
});
