import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { Wire } from "../daemon/wire.js";
import { checkout } from "../worktrees/checkout.js";
import { all, olderRig, rig } from "./rig.js";

async function follow(client) {
  const [{ cursor }] = await all<{ cursor: string }>(client.watch({ after: "now", follow: false }));
  const feed = client.watch({ after: cursor })[Symbol.asyncIterator]();
  return async (type: string) => {
    const seen = [];
    do seen.push((await feed.next()).value);
    while (seen.at(-1).type !== type);
    return seen;
  };
}

const titled = (title: unknown) => ({ update: { sessionUpdate: "session_info_update", title } });

test("a status names the running turn and the queue, and a withdrawal or a named cancel hits no other prompt", async () => {
  const { client, daemon, agent } = await rig();
  const { activeSessionId } = await client.open({ name: "a", agent: { command: agent.command, args: agent.args } });
  const until = await follow(client);
  const wire = await Wire.connect(daemon.socketPath);
  const send = (message: string) =>
    wire.call({ type: "prompt", activeSessionId, message, launchEnv: { PATH: process.env.PATH } });
  const waits = agentScript([{ wait: "cancel" }]);
  await send(waits);
  const started = (await until("turn_started")).at(-1);
  for (const message of [`\n private\n\twords ${"😀".repeat(500)}`, waits]) {
    await send(message);
    const events = await until("status_changed");
    expect(events).toHaveLength(1);
    expect(JSON.stringify(events)).not.toContain("private");
  }

  await daemon.kill();
  const { turn, queue } = await client.sessionStatus("a");
  expect(turn).toEqual({ id: expect.any(String), startedAt: started.at });
  expect(queue.map(({ text }) => text)).toEqual([`private words ${"😀".repeat(92)}…`, waits]);
  const withdraw = (id: string) => client.withdrawPrompt("a", id);
  expect([await withdraw(turn.id), await withdraw(queue[0].id), await withdraw(queue[0].id)]).toEqual([
    false,
    true,
    false,
  ]);
  expect(await client.sessionStatus("a")).toMatchObject({ turn, queue: [queue[1]], cancelRequestedAt: null });

  await client.cancelTurn("a", { id: turn.id });
  await until("turn_started");
  await client.cancelTurn("a", { id: turn.id });
  const next = await client.sessionStatus("a");
  expect([next.turn.id, next.queue, next.cancelRequestedAt]).toEqual([queue[1].id, undefined, null]);
  await client.cancelTurn("a", { id: next.turn.id });
  expect((await client.waitForIdle("a")).turn).toBeUndefined();
});

test("the title is the agent's or else the first prompt's, and many changes make one event", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ name: "a", agent: { command: agent.command, args: agent.args } });
  const title = async () => (await client.listSessions())[0].title;
  expect(await title()).toBeUndefined();
  await session.prompt("Mend\nthe roof", { context: "A brief" }).result;
  expect(await title()).toBe("Mend the roof");

  const until = await follow(client);
  const usage = [1, 2, 3].map((used) => ({ update: { sessionUpdate: "usage_update", used, size: 9 } }));
  const turn = session.prompt(agentScript([titled("Roof"), titled(7), ...usage, { wait: "cancel" }]));
  await until("status_changed");
  expect(await client.sessionStatus("a")).toMatchObject({ title: "Roof", usage: { used: 3 } });
  await client.cancelTurn("a");
  await turn.result;
  expect((await until("turn_ended")).map(({ type }) => type)).toEqual(["turn_ended"]);
  await session.prompt(agentScript([titled(null)])).result;
  expect(await title()).toBe("Mend the roof");
});

test("a status has the checkout as it is now, and the successor until the next prompt", async () => {
  const { client } = await rig();
  const { root, scratch, git } = checkout();
  const linked = join(scratch, "linked");
  mkdirSync(join(root, "deep"));
  git("worktree", "add", "-q", "-b", "fix/it", linked);
  const source = await client.open({ name: "source", cwd: join(root, "deep") });
  const next = await client.open({ name: "next", cwd: linked });
  await client.open({ name: "outside", cwd: "/" });
  await client.open({ name: "own", cwd: root, worktree: true });
  const [first, second, outside, own] = await client.listSessions();
  expect([first, second, outside, own].map((status) => status.checkout)).toEqual([
    { root, branch: "main" },
    { root: linked, branch: "fix/it" },
    undefined,
    { root, branch: own.worktree.branch },
  ]);
  git("checkout", "-q", "--detach");
  expect((await client.sessionStatus(source)).checkout).toEqual({ root, branch: null });

  const handOver = (successor) => client.handover(source, { reuse: true, successor });
  await expect(handOver(source)).rejects.toMatchObject({ code: "invalid_command", field: "successor" });
  await expect(handOver({ activeSessionId: "gone" })).rejects.toMatchObject({ code: "unknown_session" });
  await handOver(undefined);
  const until = await follow(client);
  await handOver("next");
  expect(await until("status_changed")).toMatchObject([{ session: { name: "source" } }]);
  expect(await client.sessionStatus(source)).toMatchObject({
    successor: next.activeSessionId,
    episode: { handovers: 1 },
  });
  await source.prompt("true").result;
  expect((await client.sessionStatus(source)).successor).toBeUndefined();
});

test("a daemon without session_overview_v1 is sent no withdrawal and no successor", async () => {
  const { client, older, relay } = await olderRig(["session_overview_v1"]);
  const [a, b] = [await client.open({ name: "a" }), await client.open({ name: "b" })];
  await expect(older.withdrawPrompt(a, "one")).rejects.toMatchObject({ name: "CapabilityError" });
  await expect(older.handover(a, { successor: b })).rejects.toMatchObject({ name: "CapabilityError" });
  expect(relay.commands).toEqual([]);
});
