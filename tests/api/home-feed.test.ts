import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { backUpStore } from "@holdfast/store";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { editStore, queryStore } from "../cli/edit-store.js";
import { all, olderRig, rig } from "./rig.js";

const brief = ({ type, state, reason, decision, outcome }) =>
  [type, state ?? reason ?? decision ?? outcome?.status].join(" ").trim();

test("the feed has a session's milestones once and in order, through killed daemons, and none of its text", async () => {
  const { client, daemon, agent } = await rig();
  const past = (after?: string) => all(client.watch({ after, follow: false }));
  const stop = new AbortController();
  const feed = client.watch({ signal: stop.signal })[Symbol.asyncIterator]();
  const seen = [];
  const until = async (type: string) => {
    do seen.push((await feed.next()).value);
    while (seen.at(-1).type !== type);
    return seen.at(-1);
  };
  const opened = until("session_opened");
  const session = await client.open({ name: "a", agent: { command: agent.command, args: agent.args } });
  expect((await opened).session).toEqual({ id: session.activeSessionId, name: "a" });
  const turn = session.prompt(agentScript([{ say: "private" }, { permission: {} }]), { id: "one" });
  const { requestId } = await until("question_opened");

  const [snapshot] = await past("now");
  expect(snapshot).toMatchObject({
    type: "snapshot",
    cursor: seen.at(-1).cursor,
    sessions: [{ name: "a", state: "busy", turn: { promptId: "one" }, questions: [requestId] }],
  });
  const ended = until("turn_ended");
  await daemon.kill();
  await client.answerPermission("a", requestId, "allow");
  await turn.result;
  const { logCursor } = await ended;
  const log = await all(client.readLog("a"));
  expect(log.find(({ event }) => event.type === "turn_ended").cursor).toEqual(logCursor);
  await session.prompt(agentScript([{ permission: {} }]), { approve: "all" }).result;
  await client.closeSession("a");
  await client.removeSession("a");
  await until("session_removed");

  expect(seen.map(brief)).toEqual([
    ...["session_opened new", "state_changed starting", "state_changed busy", "turn_started", "question_opened"],
    ...["question_answered allowed", "turn_ended completed", "state_changed idle"],
    ...["state_changed busy", "turn_started", "turn_ended completed", "state_changed idle"],
    ...["state_changed closed", "session_removed"],
  ]);
  expect(await past()).toEqual(seen);
  expect(await past(snapshot.cursor)).toEqual(seen.slice(5));
  expect(JSON.stringify(seen)).not.toContain("private");
  await expect(past("yesterday")).rejects.toMatchObject({ code: "invalid_command", field: "after" });
  const waiting = feed.next();
  await client.daemonStatus();
  stop.abort();
  expect((await waiting).done).toBe(true);
});

test("a cursor that cannot be followed gets a reset with the present state", async () => {
  const { client, daemon } = await rig();
  const past = (after?: string) => all(client.watch({ after, follow: false }));
  const head = async () => (await past("now"))[0].cursor;
  const [store, copy, backup] = ["store.sqlite", "copy", "backup"].map((name) => join(daemon.home, name));
  const offline = async (change: () => unknown) => {
    await client.stopDaemon();
    change();
    await daemon.start();
  };
  const putBack = (file: string) => () => {
    for (const suffix of ["-wal", "-shm"]) rmSync(store + suffix, { force: true });
    copyFileSync(file, store);
  };
  await client.open({ name: "kept" });
  const first = await head();
  await offline(() => [copyFileSync(store, copy), backUpStore(store, backup)]);
  await client.open({ name: "lost" });
  const lost = await head();

  // The store that was put back gives the same number to another event.
  await offline(putBack(copy));
  await client.open({ name: "other" });
  const [reset, ...rest] = await past(lost);
  expect(reset).toMatchObject({ reason: "unknown_cursor", sessions: [{ name: "kept" }, { name: "other" }] });
  expect([rest, await past(reset.cursor)]).toEqual([[], []]);
  await offline(putBack(backup));
  expect((await past(first)).map(brief)).toEqual(["reset unknown_cursor"]);
});

test("the oldest events go in slices, and a long feed is read in pages", async () => {
  const { client, daemon } = await rig();
  const past = (after?: string) => all(client.watch({ after, follow: false }));
  const [{ cursor: old }] = await past("now");
  editStore(
    daemon.home,
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 64 * 1600 - 1 - (SELECT max(sequence) FROM feed))
     INSERT INTO feed (run, json) SELECT '0', '{"type":"turn_started"}' FROM n`,
  );
  await client.open({ name: "trims" });
  expect((await past(old)).map(brief)).toEqual(["reset too_old"]);
  expect(queryStore(daemon.home, "SELECT min(sequence) AS oldest FROM feed")).toEqual([{ oldest: 129 }]);
  const pages = await past(old.replace(/-.*/, `-${64 * 1600 - 600}-0`));
  expect([pages.length, pages.at(-1).type]).toEqual([600, "session_opened"]);
});

test("a signal ends a watch that begins while no daemon runs", async () => {
  const { daemon, newClient } = await rig();
  const client = await newClient({ start: false });
  await daemon.kill();
  await expect(newClient({ start: false })).rejects.toMatchObject({ code: "daemon_not_running" });
  const stop = new AbortController();
  const events = all(client.watch({ signal: stop.signal }));
  stop.abort();
  expect(await events).toEqual([]);
});

test("a daemon without home_feed_v1 is not asked for the feed", async () => {
  const { older, relay } = await olderRig(["home_feed_v1"]);
  await expect(all(older.watch())).rejects.toMatchObject({ name: "CapabilityError" });
  expect(relay.commands).not.toContain("read_feed");
});
