import { execFileSync } from "node:child_process";
import { realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { MAX_ATTACHMENT_BYTES, PAGE_SESSIONS } from "../../apps/pylon/src/console/wire.js";
import { olderRig } from "../api/rig.js";
import { eventually, rawPage } from "./raw-page.js";
import { containing, served } from "./rig.js";

/** A console behind a relay, and a page that watches a session. `client` goes past the relay, as a terminal would. */
async function watching(hidden: string[] = []) {
  const { relay, client, agent, daemon } = await olderRig(hidden);
  agent.configure({ capabilities: ["images", "resources", "resume"] });
  const box = await served(undefined, ({ env }) => Object.assign(env, { HOLDFAST_SOCKET: relay.socketPath }));
  const session = await client.open({ name: "work", agent, cwd: box.project });
  const page = await rawPage(box.url);
  page.send({ type: "watch", session: session.activeSessionId });
  await eventually(() => page.room?.mode?.mode).toBe("correlated");
  const act = (action: object) =>
    page.act({ session: session.activeSessionId, conversation: page.card("work")?.conversation, ...action });
  return { relay, client, agent, daemon, box, session, page, act };
}

test("an idle console asks the daemon nothing, and an update reaches it once", async () => {
  const { relay, agent, page, act } = await watching();
  let copies = 0;
  relay.passes = (frame) => {
    if (JSON.stringify(frame.event?.updates ?? "").includes("needle")) copies++;
    return true;
  };
  await act({ type: "prompt", text: agentScript([{ say: "first " }, { gate: "g" }, { say: "needle" }]) });
  await eventually(() => JSON.stringify(page.messages)).toContain('"text":"first ');
  agent.open("g");
  await eventually(() => page.card("work")).toMatchObject({ state: "idle", lastTurn: { ending: "done" } });
  await eventually(() => JSON.stringify(page.messages)).toContain("first needle");
  expect(copies).toBe(1);

  // The console's heartbeats are the clock.
  const beats = () => page.messages.filter(({ type }) => type === "heartbeat").length;
  const next = beats() + 1;
  await eventually(beats).toBe(next);
  relay.commands.length = 0;
  await eventually(beats).toBe(next + 1);
  expect(relay.commands).toEqual([]);
});

test("a card tells of a session's place, turn, questions, last turn and successor, and forgets a mended failure", async () => {
  const { box, session, client, page, act } = await watching();
  execFileSync("git", ["init", "-q", "-b", "topic", box.project]);
  const turn = session.prompt(agentScript([{ permission: {} }]));
  await eventually(() => page.card("work")).toMatchObject({
    ...{ repository: realpathSync(box.project), branch: "topic", title: expect.any(String) },
    ...{ turn: { id: turn.id }, openQuestions: [{ title: "Scripted tool" }] },
  });
  writeFileSync(join(box.project, "new.txt"), "a\nb\n");
  const [question] = page.card("work").openQuestions;
  await act({ type: "answer", question: question.id, option: question.options[0].id });
  await eventually(() => page.card("work")).toMatchObject({
    openQuestions: [],
    lastTurn: { number: 1, ending: "done", changes: { files: 1, added: 2, removed: 0 } },
  });

  session.prompt(agentScript([{ exit: 3 }]));
  await eventually(() => page.card("work")).toMatchObject({
    ...{ state: "lost", failure: { detail: containing("3") } },
    lastTurn: { ending: "failed", cause: containing("3") },
  });
  await client.restartSession(session);
  await eventually(() => page.card("work")).toMatchObject({ state: "idle", failure: null, stderrTail: "" });

  const handover = { session: session.activeSessionId, text: "true" };
  const { session: successor } = await page.act({ type: "open", name: "", agent: "shell", cwd: box.project, handover });
  await eventually(() => page.card("work")).toMatchObject({ successor: expect.stringMatching(`^${successor}$`) });
});

test("another client's waiting prompts are shown and withdrawn, and a late cancel spares the next turn", async () => {
  const { session, agent, page, act, client } = await watching();
  const first = session.prompt(agentScript([{ gate: "first" }]));
  await agent.reached("first");
  const unwanted = session.prompt("unwanted");
  const second = session.prompt(agentScript([{ gate: "second" }]));
  await eventually(() => page.room?.pending).toMatchObject([{ text: "unwanted", phase: "queued" }, { id: second.id }]);
  await act({ type: "drop", prompt: unwanted.id });
  expect(await unwanted.result).toMatchObject({ delivered: false });

  agent.open("first");
  await agent.reached("second");
  expect(await act({ type: "cancel", turn: first.id })).toEqual({ status: 200 });
  expect(await act({ type: "drop", prompt: second.id })).toMatchObject({ message: containing("no longer waits") });
  expect(await client.sessionStatus(session)).toMatchObject({ cancelRequestedAt: null, turn: { id: second.id } });
  await act({ type: "cancel", turn: second.id });
  expect(await second.result).toMatchObject({ stopReason: "cancelled" });
  await eventually(() => page.room?.pending).toEqual([]);
});

const file = (name: string, mimeType: string, bytes: string | Buffer) => ({
  ...{ name, mimeType },
  data: Buffer.from(bytes).toString("base64"),
});

test("files reach the agent as content, and those that cannot are refused", async () => {
  const { agent, act, client, session } = await watching();
  const send = (...attachments: object[]) => act({ type: "prompt", text: "", attachments });
  const image = (size: number) => file("a.png", "image/png", Buffer.alloc(size));
  expect(await send(image(MAX_ATTACHMENT_BYTES + 1))).toMatchObject({ status: 400, message: containing("16 MiB") });
  expect(await act({ type: "prompt", text: "x".repeat(2 ** 20), attachments: [image(9)] })).toMatchObject({
    status: 413,
  });
  expect(await send(file("a.bin", "", "\0"))).toMatchObject({ status: 400, message: containing("a.bin is not") });
  expect(await send({ ...image(1), data: "?" })).toMatchObject({ status: 400 });
  expect(await send()).toMatchObject({ status: 400 });
  expect(await send(image(2 ** 20), file("../é #.ts", "video/mp2t", "é;"))).toEqual({ status: 200 });
  await client.waitForIdle(session);
  const received = JSON.stringify(agent.records());
  expect(agent.prompts()).toHaveLength(1);
  expect(received.includes(image(2 ** 20).data)).toBe(true);
  expect(received.includes('{"uri":"attachment:///..%2F%C3%A9%20%23.ts","text":"é;"}')).toBe(true);
});

test("without the feed it still lists and prompts, and refuses files", async () => {
  const { agent, act, page } = await watching(["home_feed_v1"]);
  expect(page.overview?.daemon.features).not.toContain("attachments");
  const attachments = [file("a.txt", "text/plain", "a")];
  expect(await act({ type: "prompt", text: "with", attachments })).toMatchObject({ code: "capability_not_offered" });
  await act({ type: "prompt", text: "without" });
  await eventually(() => page.card("work")?.lastTurn?.ending).toBe("done");
  expect(agent.prompts()).toEqual(["without"]);
});

test("a page gets the latest closed sessions, others when it asks, and from then on only changes", async () => {
  const { relay, client } = await olderRig([]);
  const ids: string[] = [];
  for (let count = 0; count < PAGE_SESSIONS + 5; count++) {
    const session = await client.open({ name: `old-${count}.` });
    ids.push(session.activeSessionId);
    await session.close();
  }
  const { url } = await served(undefined, ({ env }) => Object.assign(env, { HOLDFAST_SOCKET: relay.socketPath }));
  const page = await rawPage(url);
  expect([page.cards.size, page.overview?.hasMore]).toEqual([PAGE_SESSIONS, true]);
  expect(await page.act({ type: "open", name: "old-2.", agent: "", cwd: "/" })).toMatchObject({
    code: "session_name_taken",
  });

  const wish = { type: "list", closed: PAGE_SESSIONS, filter: "", sessions: [] } as const;
  page.send({ ...wish, sessions: [ids[0], "absent"] });
  await eventually(() => page.overview?.met.sessions).toContain("absent");
  expect(page.card("old-0.")).toBeDefined();
  page.send({ ...wish, sessions: [], filter: "SHELL old-1." });
  await eventually(() => page.overview).toMatchObject({ met: { filter: "SHELL old-1." }, hasMore: false });
  expect(page.card("old-1.")).toBeDefined();
  page.send({ ...wish, sessions: [], closed: 2 * PAGE_SESSIONS });
  await eventually(() => page.cards.size).toBe(ids.length);

  await client.removeSession("old-0.");
  await eventually(() => page.overview?.list).toEqual({ reset: false, changed: [], removed: [ids[0]] });
  relay.cut();
  await client.open({ name: "new" });
  await eventually(() => page.card("new")?.state).toBe("new");
  expect(page.cards.size).toBe(ids.length);
});
