import { join } from "node:path";
import { connect, type HoldfastClient, type Session, type TranscriptItem } from "@holdfast/agent-connection";
import { type AgentStep, agentScript, prepareTestDaemon, scriptedAgent } from "@holdfast/testkit";
import { expect, onTestFinished, test } from "vitest";
import { installRelease } from "../../tools/ledgers/installed-release.js";
import { readReleases } from "../../tools/release/releases.js";
import { all, olderRig, rig } from "./rig.js";

const tool = (n: number): AgentStep[] => [
  { update: { sessionUpdate: "tool_call", toolCallId: `t${n}`, title: `tool ${n}`, status: "in_progress" } },
  { update: { sessionUpdate: "tool_call_update", toolCallId: `t${n}`, status: "completed" } },
];
const tools = (count: number) => agentScript(Array.from({ length: count }, (_, n) => tool(n)).flat());

/** Each item once, in its last version, without what depends on where the reading began. */
function standing(items: TranscriptItem[]) {
  const byKey = new Map(items.map((item) => [item.key, { ...item, cursor: undefined, added: undefined }]));
  return [...byKey.values()];
}

async function converse(session: Session, ...prompts: string[]) {
  for (const prompt of prompts) await session.prompt(prompt).result;
}

async function pageBackwards(client: HoldfastClient, session: Session, last: number) {
  const items: TranscriptItem[] = [];
  for (;;) {
    const page = await all(client.transcript(session, { last, before: items[0]?.key }));
    items.unshift(...page);
    if (page.length < last) return items;
  }
}

test("a consumer that restarts after any item repeats nothing and misses nothing", async () => {
  const { client, newClient, agent } = await rig();
  const session = await client.open({ name: "notes", agent });
  await converse(session, "one", tools(2), "three");
  const items = await all(client.transcript("notes"));
  expect(standing(items).filter(({ type }) => type !== "event")).toMatchObject([
    ...[{ type: "prompt", text: "one" }, { type: "message", text: "one" }, { ending: "done" }],
    ...[{ type: "prompt" }, { title: "tool 0", status: "completed" }, { title: "tool 1" }, { ending: "done" }],
    ...[{ type: "prompt", text: "three" }, { type: "message", text: "three" }, { ending: "done" }],
  ]);

  const restarted = await newClient();
  for (const [index, { cursor }] of items.entries()) {
    expect(await all(restarted.transcript(session, { after: cursor }))).toEqual(items.slice(index + 1));
  }
});

test("follow goes on from the latest items, across the daemon's death, until the session closes", async () => {
  const { client, daemon, agent } = await rig();
  const session = await client.open({ agent });
  await converse(session, "one", "two");
  const seen: TranscriptItem[] = [];
  const following = (async () => {
    for await (const item of client.transcript(session, { last: 3, follow: true })) seen.push(item);
  })();
  await expect.poll(() => seen.length, { timeout: 60_000 }).toBe(3);
  await daemon.kill();
  await converse(session, "three");
  await session.close();
  await following;

  expect(seen.flatMap((item) => (item.type === "message" ? item.added : [])).join("")).toBe("twothree");
  const shown = standing(seen);
  expect(shown).toEqual(standing(await all(client.transcript(session))).slice(-shown.length));
});

test("a signal ends a followed transcript with no error", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ agent });
  await converse(session, "one");
  const stop = new AbortController();
  let last: TranscriptItem | undefined;
  for await (last of client.transcript(session, { follow: true, signal: stop.signal })) {
    if (last.type === "outcome") stop.abort();
  }
  expect(last).toMatchObject({ ending: "done" });
});

test("pages backwards have the keys of a whole reading, inside one long turn and across a fresh restart", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ agent });
  await converse(session, "one", tools(300));
  await client.restartSession(session, { fresh: true });
  await converse(await client.attach(session), "two");

  const items = await all(client.transcript(session));
  expect(new Set(items.map(({ cursor }) => cursor.generation)).size).toBe(2);
  for (const last of [1, 7, 1000])
    expect(standing(await pageBackwards(client, session, last))).toEqual(standing(items));
  const index = items.findIndex((item) => item.type === "tool" && item.title === "tool 299");
  expect(await all(client.transcript(session, { after: items[index]?.cursor }))).toEqual(items.slice(index + 1));
});

test("the latest items are read from their turn's start, and without transcript_v1 from the log's", async () => {
  const { client, older, relay, agent } = await olderRig([]);
  const session = await client.open({ agent });
  await converse(session, "one", "two");
  const starts: unknown[] = [];
  relay.editCommand = ({ type, after }) => type === "read_log" && starts.push(after);

  const items = await all(older.transcript(session, { last: 3 }));
  expect(starts).toEqual([{ generation: expect.any(String), sequence: Number(items[0]?.key) - 1 }]);

  relay.hidden = ["transcript_v1"];
  relay.cut();
  await older.daemonStatus();
  relay.commands.length = starts.length = 0;
  expect(await all(older.transcript(session, { last: 3 }))).toEqual(items);
  expect([relay.commands, starts]).toEqual([["read_log"], [undefined]]);
});

test("an unknown session, a cursor of another log and options that conflict are refused", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ agent });
  await converse(session, "one");
  await expect(all(client.transcript("nobody"))).rejects.toMatchObject({ code: "unknown_session" });
  const after = { generation: "another", sequence: 1 };
  await expect(all(client.transcript(session, { after }))).rejects.toMatchObject({ code: "invalid_cursor" });
  await expect(all(client.transcript(session, { before: "3" }))).rejects.toThrow("before needs last");
});

// A first run builds the release, so the limit on a hang is long.
test("0.2.0's daemon gives the same pages", { timeout: 1_200_000 }, async () => {
  const installed = await installRelease(readReleases().find(({ name }) => name === "0.2.0"));
  const [agent, daemon] = [scriptedAgent(), prepareTestDaemon()];
  onTestFinished(async () => {
    await daemon.dispose();
    await agent.dispose();
  });
  const bin = [process.execPath, join(installed, "node_modules/.bin/holdfast")];
  const client = await connect({ home: daemon.home, bin, start: true, env: { PATH: process.env.PATH } });
  onTestFinished(() => client.dispose());
  const session = await client.open({ agent });
  await expect(client.attach(session, { require: ["transcript_v1"] })).rejects.toMatchObject({
    capabilities: ["transcript_v1"],
  });
  await converse(session, "one", tools(20), "three");

  const items = await all(client.transcript(session));
  expect(standing(items).filter(({ type }) => type === "tool")).toHaveLength(20);
  expect(standing(await pageBackwards(client, session, 6))).toEqual(standing(items));
  expect(await all(client.transcript(session, { after: items[10]?.cursor }))).toEqual(items.slice(11));
});
